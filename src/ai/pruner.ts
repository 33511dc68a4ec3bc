import type { SearchPosition } from '../core/search.ts';
import type { LineEvaluations } from './line-evaluations.ts';
import { INFINITE, isDecisive, MAX_PLY } from './scores.ts';

/** Margins and move counts cut only this near the horizon. */
export const PRUNING_DEPTH = 7;
/** How much of a quiet move's record is worth a ply of search. */
const RECORD_PER_PLY = 5000;
/** A quiet move whose record is worse than this for each ply that is left is skipped. */
const HOPELESS_RECORD = -2000;

const logarithms = Float32Array.from({ length: MAX_PLY }, (_, number) => Math.log(number));

/** How many plies to take off the `count`th move: more the later it is and the deeper the search. */
function lateReduction(depth: number, count: number): number {
  return 0.7 + (logarithms[depth]! * logarithms[Math.min(count, MAX_PLY - 1)]!) / 2.4;
}

/** Decides which of the short cuts that a game allows to take at a node. */
export class Pruner {
  readonly reduces: boolean;
  readonly skipsLate: boolean;
  readonly margin: number;

  constructor(
    private readonly position: SearchPosition,
    private readonly evaluations: LineEvaluations,
  ) {
    this.reduces = position.pruning?.reduce ?? false;
    this.skipsLate = position.pruning?.skipLate ?? false;
    this.margin = Math.round(position.pruning?.margin ?? 0);
  }

  /** Whether the side to move is so far ahead that no move need be tried. */
  isFarAhead(estimate: number, depth: number, beta: number, ply: number): boolean {
    if (this.margin === 0 || depth > PRUNING_DEPTH) return false;
    return estimate - this.margin * (this.evaluations.isImproving(ply) ? depth - 0.5 : depth) >= beta;
  }

  /** The plies to take off the search that follows a pass: more the further ahead its player is. */
  passReduction(depth: number, lead: number): number {
    return 3 + (depth >> 2) + Math.min(2, (lead / 200) | 0);
  }

  /** After so many moves, the quiet ones are skipped. */
  quietMovesWorthTrying(depth: number, alpha: number, ply: number): number {
    const { evaluations, margin } = this;
    if (isDecisive(alpha)) return INFINITE;
    if (margin > 0 && evaluations.at(ply) + margin * (depth + 1) <= alpha) return 0;
    if (!this.skipsLate) return INFINITE;
    return evaluations.isImproving(ply) ? 3 + depth * depth : 2 + ((depth * depth) >> 1);
  }

  /** Whether a late move is not worth a search, by its record or by what it gives away. */
  skips(move: number, quiet: boolean, record: number, depth: number): boolean {
    const { position, margin } = this;
    if (this.skipsLate && record < HOPELESS_RECORD * depth) return true;
    const allowed = quiet ? (margin * depth) >> 1 : margin * depth;
    return margin > 0 && position.exchange !== undefined && position.exchange(move, -allowed) < -allowed;
  }

  /**
   * The plies to take off a late move that is quiet or loses material. `promise` counts the reasons to think
   * well of it, and `record` is how it has done before.
   */
  reduction(depth: number, count: number, promise: number, record: number, ply: number): number {
    const plies = (lateReduction(depth, count) - promise - record / RECORD_PER_PLY) | 0;
    return Math.min(this.evaluations.isImproving(ply) ? plies : plies + 1, depth - 2);
  }
}
