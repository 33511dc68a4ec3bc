import type { Game } from '../../core/game/game.ts';
import { formatMove } from '../../core/game/notation.ts';
import type { Options } from '../../core/game/options.ts';
import { createRandom } from '../../core/random.ts';
import type { Analysis, SearchLimits } from '../search/analysis.ts';
import { formatLine } from '../search/moves.ts';
import { searchPositionOf } from '../search/plain-position.ts';
import { search } from '../search/search.ts';

/** A line in the game's notation, and its worth to the side to move. */
export interface EngineLine {
  readonly moves: readonly string[];
  /** About 100 for a small but clear advantage. */
  readonly score: number;
  /** The winner's moves to a forced end, negative when the side to move loses. */
  readonly mate: number | null;
}

/** The best few lines of a position, best first, as plain data that a worker can send. */
export interface BestLines {
  readonly lines: readonly EngineLine[];
  readonly depth: number;
  readonly nodes: number;
}

export interface LineLimits extends Pick<SearchLimits, 'lines' | 'depth' | 'nodes' | 'time' | 'shouldStop'> {
  readonly seed?: number;
  /** Called as each depth is finished. */
  readonly onDepth?: (found: BestLines) => void;
}

/** Runs `findBestLines` in another thread. It rejects, with a sentence for the player, when it cannot. */
export type LineFinder = (
  game: Game,
  state: unknown,
  settings: Pick<LineLimits, 'onDepth'> & {
    /** Those of the match or the study, which decide what network is used. */
    readonly options: Options;
    readonly lines: number;
    readonly time: number;
    readonly signal: AbortSignal;
  },
) => Promise<BestLines>;

/**
 * Searches a position that is not over, in this thread. When chance is to move there is one line, which has a score
 * and no moves.
 */
export function findBestLines(game: Game, state: unknown, limits: LineLimits): BestLines {
  const position = searchPositionOf(game, state);
  const isChance = game.chanceOutcomes?.(state) !== undefined;
  const format = (from: unknown, move: unknown): string => formatMove(game, from, move);
  const describe = (analysis: Analysis): BestLines => ({
    lines: [analysis, ...(isChance ? [] : analysis.alternatives)].map(({ line, score, mate }) => ({
      moves: isChance ? [] : formatLine(game, state, position, line, format),
      score: score || 0,
      mate,
    })),
    depth: analysis.depth,
    nodes: analysis.nodes,
  });
  const onDepth = (analysis: Analysis): void => limits.onDepth?.(describe(analysis));
  return describe(search(position, { ...limits, onDepth }, createRandom(limits.seed ?? 0)));
}
