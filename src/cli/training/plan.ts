import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { findGame } from '../../core/game/catalogue.ts';
import type { Game } from '../../core/game/game.ts';
import { identityOf } from '../../core/game/identity.ts';
import { parseSettings } from '../../core/game/options.ts';
import { resolveOptions } from '../../core/match/match.ts';
import { commandOf, levelOf, networkFileOf, parseSeat, protocolOf } from '../../core/match/seat.ts';
import { createRandom, freshSeed } from '../../core/random.ts';
import { messageOf } from '../../core/refusal.ts';
import { printable, quote } from '../../core/text/text.ts';
import { nodesOfLevel } from '../../engine/levels/levels.ts';
import { chooseFeatures, listSymmetries, shapeMismatch } from '../../engine/network/features.ts';
import { checkNetwork, HIDDEN_STEP, MAX_HIDDEN, type NetworkShape } from '../../engine/network/network.ts';
import { dequantize, randomWeights } from '../../engine/network/training/weights.ts';
import { checkEngineSeats } from '../computer/computer.ts';
import { Failure, orExit } from '../exit.ts';
import type { CommonFlags } from '../flags.ts';
import { readNetworkFile, readNetworkFor } from '../input/network-file.ts';
import { type Installation, resolveSeat } from '../installation.ts';
import type { TeacherChoice } from './learner-work.ts';

const DEFAULT_HIDDEN = 64;
const DEFAULT_TEACHER_NODES = 2000;
const TEACHER_FLAGS = ['depth', 'nodes', 'lines', 'every', 'labels', 'positions'] as const;

export interface TrainFlags extends CommonFlags {
  readonly out: string;
  readonly minutes: number;
  readonly from?: string;
  readonly set?: readonly string[];
  readonly hidden?: number;
  readonly residual?: boolean;
  readonly rate?: number;
  readonly teacher?: string;
  readonly depth?: number;
  readonly nodes?: number;
  readonly lines?: number;
  readonly every?: number;
  readonly labels?: string;
  readonly positions?: number;
  readonly games: number;
  readonly time?: number;
  readonly seed?: number;
  readonly workers?: number;
}

/** What is to be trained, and from where it begins. */
export interface Plan {
  readonly game: Game;
  readonly shape: NetworkShape;
  readonly weights: Float32Array;
  readonly teacher: TeacherChoice | undefined;
  readonly seed: number;
}

function wrongUsage(message: string): never {
  throw new Failure({ code: 'invalid-usage', message });
}

function checkFlags(flags: TrainFlags): void {
  const { out, from, hidden = DEFAULT_HIDDEN } = flags;
  const stray = TEACHER_FLAGS.find((name) => flags[name] !== undefined);
  if (stray && flags.teacher === undefined) wrongUsage(`--${stray} is for training with a --teacher.`);
  if (hidden % HIDDEN_STEP !== 0 || hidden > MAX_HIDDEN)
    wrongUsage(`--hidden must be a multiple of ${HIDDEN_STEP}, up to ${MAX_HIDDEN}.`);
  if (flags.labels !== undefined && resolve(flags.labels) === resolve(out))
    wrongUsage('--labels and --out must be different files.');
  if (existsSync(out) && (from === undefined || resolve(from) !== resolve(out)))
    wrongUsage(
      `${quote(out)} exists. Give it to --from as well to carry on with it, or choose another --out.`,
    );
}

function chooseTeacher(
  installation: Installation,
  game: Game,
  shape: NetworkShape,
  flags: TrainFlags,
): TeacherChoice {
  const seat = resolveSeat(installation, orExit(parseSeat(flags.teacher!, installation.seatNames)));
  orExit(checkEngineSeats(game, [seat]));
  const [protocol, command, levelNodes] = [
    protocolOf(seat),
    commandOf(seat),
    nodesOfLevel(levelOf(seat) ?? 0),
  ];
  const { depth, lines = 1, nodes = depth ? undefined : (levelNodes ?? DEFAULT_TEACHER_NODES) } = flags;
  const lessons = { limits: { depth, nodes, lines }, every: flags.every };
  if (levelNodes) return lessons;
  if (command && protocol === 'uci') return { ...lessons, command };
  const file = networkFileOf(seat);
  if (file) return { ...lessons, network: orExit(readNetworkFor(file, installation.games, shape)) };
  const teachers =
    'computer:4 to computer:7, network:FILE or uci:COMMAND, with --nodes or --depth for a longer search';
  throw new Failure({ code: 'invalid-seat', message: `${quote(seat)} cannot teach. Use ${teachers}.` });
}

/** A fault in a game's features or symmetries is its author's to mend. */
function orInvalidGame<Value>(game: Game, make: () => Value): Value {
  try {
    return make();
  } catch (thrown) {
    throw new Failure({
      code: 'invalid-module',
      message: `${game.title} cannot be trained. ${printable(messageOf(thrown))}`,
    });
  }
}

export function planTraining(installation: Installation, name: string, flags: TrainFlags): Plan {
  checkFlags(flags);
  const game = orExit(findGame(installation.games, name));
  const from = flags.from === undefined ? undefined : orExit(readNetworkFile(flags.from, installation.games));
  const inherited = from?.game === game.id ? from.options : {};
  const options = orExit(resolveOptions(game, { ...inherited, ...orExit(parseSettings(flags.set ?? [])) }));
  const { gameOrigin } = identityOf(game);
  const use = { game: game.id, gameOrigin, options };
  if (from) orExit(checkNetwork(from, use));
  const { hidden = from?.hidden ?? DEFAULT_HIDDEN, seed = freshSeed() } = flags;
  if (from && hidden !== from.hidden)
    wrongUsage(`The network has ${from.hidden} hidden units, and cannot change size.`);
  if (from && flags.residual && !from.residual)
    wrongUsage('The network is not residual, and cannot become so.');
  const start = game.start(options);
  const features = from?.features ?? orInvalidGame(game, () => chooseFeatures(game, start));
  orInvalidGame(game, () => listSymmetries(game, start, features));
  const shape = { ...use, features, hidden, residual: flags.residual ?? from?.residual };
  const mismatch = shapeMismatch(game, start, shape);
  if (mismatch) wrongUsage(mismatch);
  return {
    game,
    shape,
    weights: from ? dequantize(from) : randomWeights(shape, createRandom(seed)),
    teacher: flags.teacher === undefined ? undefined : chooseTeacher(installation, game, shape, flags),
    seed,
  };
}
