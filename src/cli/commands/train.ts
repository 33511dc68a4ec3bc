import { Command, InvalidArgumentError } from 'commander';
import { nodesFlag, seedFlag, setFlag, timeFlag, wholeNumber, workersFlag } from '../flags.ts';
import type { TrainFlags } from '../training/plan.ts';

/** A week. */
const MAX_MINUTES = 10_080;
const MAX_POSITIONS = 200_000_000;

/** A parser for a flag that is a number above 0, with a point or a comma. */
function positiveNumber(most: number): (text: string) => number {
  return (text) => {
    const number = Number(text.replace(',', '.'));
    if (number > 0 && number <= most) return number;
    throw new InvalidArgumentError(`Use a number above 0 and up to ${most}.`);
  };
}

export const trainCommand = new Command('train')
  .description('learn an evaluation for a game, and test it against the untrained level 8')
  .argument('<game>')
  .requiredOption('--out <file>', 'where to write the network')
  .option('--minutes <n>', 'how long to train', positiveNumber(MAX_MINUTES), 5)
  .option('--from <file>', 'carry on from this network')
  .addOption(setFlag())
  .option(
    '--hidden <n>',
    'the size of a new network: 32, 64 and so on to 256 (default: 64)',
    wholeNumber(1, 1e6),
  )
  .option('--residual', "learn what to add to the game's own evaluation, rather than replace it")
  .option('--rate <n>', 'the learning rate at the start (default: 0.003)', positiveNumber(100))
  .option(
    '--teacher <seat>',
    'learn its scores, not by self-play: computer:4 to computer:7, network:FILE or uci:COMMAND',
  )
  .option('--depth <plies>', 'how deep the teacher searches', wholeNumber(1, 100))
  .addOption(nodesFlag('how many positions the teacher searches'))
  .option(
    '--lines <count>',
    'how many moves the teacher scores in each position (default: 1)',
    wholeNumber(1, 256),
  )
  .option(
    '--every <n>',
    'ask the teacher about one position in so many, for more games in the time (default: 1)',
    wholeNumber(1, 20),
  )
  .option('--labels <file>', "keep the teacher's positions in this file, and begin with those in it")
  .option('--positions <n>', 'once there are so many, only train', wholeNumber(1, MAX_POSITIONS))
  .option('--games <n>', 'the games of the final match', wholeNumber(0, 1_000_000), 40)
  .addOption(timeFlag('the time for each move of the final match (default: 100)'))
  .addOption(seedFlag())
  .addOption(workersFlag('how many threads train (default: one a core)'))
  .action(async (name: string, flags: TrainFlags) =>
    (await import('../training/train.ts')).train(name, flags),
  );
