import type { SearchPosition } from '../../core/game/search-position.ts';
import type { HistoryTables } from './history-tables.ts';
import { INFINITE, isDecisive, MAX_PLY } from './scores.ts';
import type { SearchNode } from './search-node.ts';

/** Futility and late-move pruning apply only up to this depth. */
export const PRUNING_DEPTH = 7;
const RAZORING_DEPTH = 3;
/** A null move sees threats that a margin cannot, so in a game that has one it takes over past this depth. */
const REVERSE_FUTILITY_DEPTH_WITH_NULL_MOVE = 3;
/** So much history score takes one ply off a late-move reduction. */
const HISTORY_PER_PLY = 5000;
/** History pruning skips a quiet move whose score is below this times the depth. */
const HISTORY_PRUNING_MARGIN = -2000;

const logarithms = Float32Array.from({ length: MAX_PLY }, (_, number) => Math.log(number));

/** The plies to take off the search after a null move: more the further the evaluation is above beta. */
export const nullMoveReduction = (depth: number, aboveBeta: number): number =>
  3 + (depth >> 2) + Math.min(2, (aboveBeta / 200) | 0);

/** The conditions for the pruning and the reductions that a game's `pruning` allows. */
export class Pruner {
  readonly reduces: boolean;
  readonly skipsLate: boolean;
  readonly margin: number;
  private readonly extraReduction: number;
  private readonly extraMoves: number;

  constructor(
    private readonly position: SearchPosition,
    private readonly history: HistoryTables,
  ) {
    this.reduces = position.pruning?.reduce ?? false;
    this.skipsLate = position.pruning?.skipLate ?? false;
    this.margin = Math.round(position.pruning?.margin ?? 0);
    this.extraReduction = position.pruning?.extraReduction ?? 0;
    this.extraMoves = position.pruning?.extraMoves ?? 0;
  }

  /** Reverse futility pruning: the estimate is so far above beta that no move need be tried. */
  isReverseFutile(node: SearchNode, estimate: number, depth: number, beta: number): boolean {
    const maxDepth = this.position.tryPass ? REVERSE_FUTILITY_DEPTH_WITH_NULL_MOVE : PRUNING_DEPTH;
    if (this.margin === 0 || depth > maxDepth) return false;
    return estimate - 0.8 * this.margin * (node.isImproving ? depth - 0.7 : depth) >= beta;
  }

  /** Razoring: the evaluation is so far below alpha that only captures and checks could help. */
  canRazor(node: SearchNode, depth: number, alpha: number): boolean {
    if (this.margin === 0 || depth > RAZORING_DEPTH || isDecisive(alpha)) return false;
    return node.staticEval + this.margin * (2 * depth + 1) < alpha;
  }

  /** Late-move pruning: the quiet moves after this many moves are skipped. In a futile position, all are. */
  moveCountLimit(node: SearchNode, depth: number, alpha: number): number {
    if (isDecisive(alpha)) return INFINITE;
    if (this.isFutile(node, depth, alpha)) return 0;
    if (!this.skipsLate) return INFINITE;
    return this.extraMoves + (node.isImproving ? 6 + depth * depth : 4 + ((depth * depth) >> 1));
  }

  /** Delta pruning: the most that a capture in quiescence search is likely to score. */
  deltaBound(node: SearchNode, move: number): number {
    const { position, margin } = this;
    if (margin === 0 || !position.gain) return INFINITE;
    const won = position.exchange
      ? position.exchange(move) + ((3 * margin) >> 1)
      : position.gain(move) + 2 * margin;
    return node.staticEval + won;
  }

  /** Whether to skip a late move: by history, by futility at its reduced depth, or by static exchange evaluation. */
  canPrune(node: SearchNode, move: number, count: number, depth: number, alpha: number): boolean {
    const { position } = this;
    const isQuiet = node.picker.isQuiet(move);
    if (this.skipsLate && isQuiet) {
      const history = this.history.score(node, move, position.turn);
      const reducedDepth = Math.max(0, depth - 1 - this.reductionOf(node, depth + 2, count, 0, history));
      if (history < HISTORY_PRUNING_MARGIN * depth || this.isFutile(node, reducedDepth, alpha)) return true;
    }
    const maxLoss = (this.margin * depth) >> (isQuiet ? 1 : 0);
    return maxLoss > 0 && position.exchange !== undefined && position.exchange(move, -maxLoss) < -maxLoss;
  }

  /** The plies to take off a late move that is quiet or a losing capture. */
  lateMoveReduction(node: SearchNode, move: number, count: number, depth: number, isPv: boolean): number {
    if (!this.reduces || depth < 3 || (isPv && count <= 2)) return 0;
    const isQuiet = node.picker.isQuiet(move);
    const history = isQuiet ? this.history.score(node, move, this.position.turn) : 0;
    const pliesSpared = (isPv ? 1 : 0) + (isQuiet ? 0 : 1) - (node.isCutNode ? 1 : 0);
    return Math.max(0, Math.min(this.reductionOf(node, depth, count, pliesSpared, history), depth - 2));
  }

  /** Root moves are reduced less than others, since the answer is one of them. */
  rootReduction(root: SearchNode, move: number, count: number, depth: number): number {
    if (!this.reduces || depth < 3 || count <= 3 || !root.picker.isQuiet(move)) return 0;
    return this.position.isForcing?.(move)
      ? 0
      : Math.min(this.reductionOf(root, depth, count, 1, 0), depth - 2);
  }

  /** The formula of late-move reductions. `count` is the move's place in the order, from 1. */
  private reductionOf(
    node: SearchNode,
    depth: number,
    count: number,
    pliesSpared: number,
    history: number,
  ): number {
    const base = 0.7 + (logarithms[depth]! * logarithms[Math.min(count, MAX_PLY - 1)]!) / 2;
    const plies = (base + this.extraReduction - pliesSpared - history / HISTORY_PER_PLY) | 0;
    return node.isImproving ? plies : plies + 1;
  }

  /** Futility pruning: quiet moves are unlikely to raise the evaluation to alpha in so many plies. */
  private isFutile(node: SearchNode, depth: number, alpha: number): boolean {
    return this.margin > 0 && !isDecisive(alpha) && node.staticEval + this.margin * (depth + 1) <= alpha;
  }
}
