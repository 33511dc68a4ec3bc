import { Command } from 'commander';
import { summarizeMatch } from '../../core/match/describe.ts';
import type { OpenMatch } from '../../core/match/snapshot.ts';
import type { Review, ReviewLimits } from '../../engine/review/review.ts';
import { computerFailed, startComputer } from '../computer/computer.ts';
import { orExit } from '../exit.ts';
import { nodesFlag, timeFlag, workersFlag } from '../flags.ts';
import { addFileArgument, type FileFlags, fileInput, numberFlag, warnOf } from '../input/file-games.ts';
import { formatFromFlag } from '../input/formats.ts';
import { checkNetworks, type Installation } from '../installation.ts';
import { printResult, showProgress } from '../output.ts';

interface ReviewFlags extends FileFlags, ReviewLimits {
  readonly workers?: number;
  readonly to?: string;
}

async function reviewOf(
  installation: Installation,
  { game, match }: OpenMatch,
  { time, nodes, workers, to }: ReviewFlags,
): Promise<Review> {
  await checkNetworks(installation, match, []);
  const onProgress = (done: number, total: number): void =>
    showProgress(`${done} of ${total} plies`, done / total);
  const { signal } = new AbortController();
  return startComputer(installation, { workers })
    .review(game, match, { signal, time, nodes, onProgress, detailed: to !== undefined })
    .catch(computerFailed);
}

async function printReview(file: string, flags: ReviewFlags): Promise<void> {
  const { installation, path, settings } = await fileInput(file, flags);
  const { openMatchFile } = await import('../../storage/match-file.ts');
  const { reviewText } = await import('../../ui/terminal/review-text.ts');
  const { game, match } = orExit(await openMatchFile(path, settings));
  const graded = await reviewOf(installation, { game, match }, flags);
  const text = `${summarizeMatch(game, match)}.\n\n${reviewText(game, match, graded)}`;
  printResult(flags, { game: game.id, ...graded }, text);
}

async function printAnnotated(file: string, named: string, flags: ReviewFlags): Promise<void> {
  const { installation, path, settings } = await fileInput(file, { ...flags, notes: true });
  const format = await formatFromFlag(settings.games, named, true);
  const [{ readOneGame }, { openTreeOf }, { matchOfTree }, { writeTree }, { annotateTree }] =
    await Promise.all([
      import('../../storage/match-file.ts'),
      import('../../records/reader.ts'),
      import('../../records/tree/match.ts'),
      import('../../records/tree/writer.ts'),
      import('../../engine/review/annotate.ts'),
    ]);
  const { game, tree, warnings } = openTreeOf(flags.number ?? 1, orExit(await readOneGame(path, settings)));
  warnings.forEach(warnOf);
  // A format that the game does not have is refused before the search, not after it.
  orExit(writeTree(game, tree, format));
  const graded = await reviewOf(installation, { game, match: matchOfTree(game, tree) }, flags);
  const text = orExit(writeTree(game, annotateTree(game, tree, graded), format));
  printResult(flags, { game: game.id, ...graded, text }, text.slice(0, -1));
}

function review(file: string, flags: ReviewFlags): Promise<void> {
  return flags.to === undefined ? printReview(file, flags) : printAnnotated(file, flags.to, flags);
}

export const reviewCommand = addFileArgument(new Command('review'))
  .description('grade each move of a game, and plot how it went')
  .addOption(numberFlag('which game of the file (default: the first)'))
  .option('--to <format>', 'print the record with the review in it: pgn, pdn, sgf or text')
  .addOption(timeFlag('how long to search each move'))
  .addOption(nodesFlag('how many positions to search for each move (default: 25000)'))
  .addOption(workersFlag())
  .action(review);
