import { randomMove } from '../../../core/game/game.ts';
import type { SearchPosition } from '../../../core/game/search-position.ts';
import { choose, type Random } from '../../../core/random.ts';
import { expectedResult } from '../../arena/elo.ts';
import { hasMoves, offeredMoves } from '../../search/moves.ts';
import { search, usesExpectimax } from '../../search/search.ts';
import { TranspositionTable } from '../../search/transposition-table.ts';
import type { FeaturePosition } from '../features.ts';
import type { Sample } from './samples.ts';
import { type Field, MAX_TRAINING_PLIES, observe } from './self-play.ts';

/** A game opens with up to so many random moves, and has this share of them later. */
const OPENING_PLIES = 10;
const EXPLORATION = 0.02;
/** The game goes on with any of the teacher's moves that is this near its best. */
const MARGIN = 20;
/** Past this lead, each move ends the game with this chance, since such positions teach little. */
const DECIDED = { lead: 700, chance: 0.25 } as const;
/** Enough for the searches of one ply in one game. */
const TABLE_MEGABYTES = 1 / 16;

/** Some moves of the side to move, as its search position's integers, and what they are worth to it. */
export interface Lesson {
  readonly moves: readonly number[];
  readonly score: number;
}

/** Scores the best moves of a position that is not over. It gives at least one, and leaves the position as it was. */
export type Teacher = (state: unknown, position: SearchPosition) => Promise<readonly Lesson[]>;

/** How far a teacher searches, and how many of the best moves it scores. */
export interface TeacherLimits {
  readonly depth?: number;
  readonly nodes?: number;
  readonly lines: number;
}

/** Whether search would take the evaluation as it stands: there is no check to answer and no capture that wins. */
function isQuiet(position: SearchPosition, buffer: Int32Array): boolean {
  if (position.isForced?.() || !hasMoves(position, buffer) || position.isDrawn?.()) return false;
  const noisy = buffer.subarray(0, position.generateNoisy?.(buffer, 0) ?? 0);
  return noisy.every((move) => (position.exchange?.(move) ?? 1) <= 0);
}

/** The samples of a lesson: the position after its moves, if that is quiet. */
function samplesOf(position: FeaturePosition, { moves, score }: Lesson, buffer: Int32Array): Sample[] {
  const { turn } = position;
  for (const move of moves) position.make(move);
  const target = expectedResult(position.turn === turn ? score : -score);
  const samples = isQuiet(position, buffer) ? [{ ...observe(position), target }] : [];
  for (const move of moves.toReversed()) position.unmake(move);
  return samples;
}

/** The network's own best move at one ply, which is much quicker than asking a teacher. */
function ownMove(
  { game }: Field,
  state: unknown,
  position: SearchPosition,
  table: TranspositionTable,
  random: Random,
): Lesson {
  const moves = offeredMoves(game, state, position);
  const { line, score } = search(position, { depth: 1, moves }, random, { table });
  return { moves: usesExpectimax(position) ? line : line.slice(0, 1), score };
}

/**
 * The samples of one game: the quiet positions after each move that the teacher scores. It is asked about one position
 * in `every`, and the network moves in the rest. Neighbouring positions are much alike, so fewer from each game teach more.
 */
export async function playTaught(
  field: Field,
  teacher: Teacher,
  random: Random,
  every = 1,
): Promise<Sample[]> {
  const { game, start, positionOf } = field;
  const buffer = new Int32Array(positionOf(start).maxMoves);
  const table = new TranspositionTable(TABLE_MEGABYTES);
  const opening = random() * OPENING_PLIES;
  const samples: Sample[] = [];
  let state = start;
  for (let plies = 0; plies < MAX_TRAINING_PLIES; plies++) {
    if (game.outcome(state) || game.claimableDraw?.(state)) break;
    if (plies < opening || game.chanceOutcomes?.(state) || random() < EXPLORATION) {
      state = game.play(state, randomMove(game, state, random));
      continue;
    }
    const position = positionOf(state);
    const isTaught = random() * every < 1;
    const lessons = isTaught
      ? await teacher(state, position)
      : [ownMove(field, state, position, table, random)];
    if (isTaught) samples.push(...lessons.flatMap((lesson) => samplesOf(position, lesson, buffer)));
    const best = Math.max(...lessons.map(({ score }) => score));
    if (Math.abs(best) > DECIDED.lead && random() < DECIDED.chance) break;
    const good = lessons.filter(({ score }) => score >= best - MARGIN);
    for (const move of choose(random, good).moves) {
      state = game.play(state, position.toMove(move));
      position.make(move);
    }
  }
  return samples;
}
