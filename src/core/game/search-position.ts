import type { Random } from '../random.ts';
import type { Side } from './side.ts';

/**
 * `uct` is plain Monte Carlo tree search. `rave` adds that a move which wins when it is made later is likely to be good
 * now, which is true where pieces are placed and stay, as in Hex and Go.
 */
export const SEARCH_METHODS = ['alpha-beta', 'uct', 'rave'] as const;

export type SearchMethod = (typeof SEARCH_METHODS)[number];

/** The pruning that alpha-beta may do in a game. Each kind risks missing a move, to search deeper. */
export interface Pruning {
  /** Late-move reductions: quiet moves that are ordered late are searched less deeply, unless they beat alpha. */
  readonly reduce?: boolean;
  /** The futility margin: how far one quiet ply can plausibly move `evaluate`. Razoring and delta pruning use it too. */
  readonly margin?: number;
  /** Late-move pruning, history pruning and singular extensions. */
  readonly skipLate?: boolean;
  /** The plies to add to each late-move reduction, before it is rounded down. Default: 0. */
  readonly extraReduction?: number;
  /** How many more moves are searched before late-move pruning begins. Default: 0. */
  readonly extraMoves?: number;
}

/**
 * A mutable position with integer moves, which perft and every search are written against. Moves are not
 * checked. Values are for the side to move, and the turn need not change after a move.
 */
export interface SearchPosition<Move = unknown> {
  /** The most moves that `generate` ever writes. */
  readonly maxMoves: number;
  readonly turn: Side;
  /** The two 32-bit halves of a hash of the position and the side to move. */
  readonly hashLow: number;
  readonly hashHigh: number;
  /**
   * Writes the legal moves from `start` on and returns the index after the last. Like `Game.moves`, it
   * ignores draw rules and writes none when the game has ended on the board. No move is 0.
   */
  generate(moves: Int32Array, start: number): number;
  /** How many moves `generate` would write, where counting is faster. */
  count?(): number;
  /** Whether `generate` would write any, where that is faster still. */
  hasMoves?(): boolean;
  make(move: number): void;
  /** Takes back the last move made. */
  unmake(move: number): void;
  /** Asked when there are no moves: 1 for a win, 0 for a draw, -1 for a loss. */
  finalValue(): number;
  /** Whether a draw rule, such as repetition, ends the line although there are moves. */
  isDrawn?(): boolean;
  /**
   * In a game with chance: when it is chance's turn, the weight of each move that `generate` writes, in order.
   * Otherwise undefined.
   */
  chanceWeights?(): readonly number[] | undefined;
  /** The plain move for one that is legal in this position. */
  toMove(move: number): Move;
  /** About 100 for a small but clear advantage, such as a pawn, and within ±20,000. */
  evaluate?(): number;
  /** Writes the position's features, each at most once, and gives their number. They are those of `Learning.features`. */
  features?(into: Uint16Array): number;
  /** Whether `evaluate` knows how to play this ending, so that no network is asked about it. */
  isKnownEnding?(): boolean;
  /**
   * About what `evaluate` gives for having the move, in a game whose turn always changes. With it, search also
   * orders quiet moves by what they have done to the evaluation.
   */
  readonly tempo?: number;
  /** What a move wins at once, in the units of `evaluate`: 0 for a quiet move. */
  gain?(move: number): number;
  /** Like `generate`, but only the moves for quiescence search, such as captures and promotions. */
  generateNoisy?(moves: Int32Array, start: number): number;
  /** Whether the side to move is in check, or otherwise may not leave things as they are. */
  isForced?(): boolean;
  /** Whether a move gives check, in the sense of `isForced`. Such a move is never pruned or reduced. */
  isForcing?(move: number): boolean;
  /**
   * Static exchange evaluation: what a move wins after the captures that it invites, negative if it loses by them.
   * A move that is sure to win `enough` may be given just that.
   */
  exchange?(move: number, enough?: number): number;
  /**
   * How early to try a move when `depth` plies remain, higher first. It is added to the move's history
   * score, so 100 only breaks ties and 100,000 overrules. Equal moves keep the order of `generate`.
   */
  priority?(move: number, depth: number): number;
  /**
   * A hash of what changes slowly, such as the pawns. Correction history learns how far `evaluate` errs
   * for each value, and allows for that.
   */
  structure?(): number;
  /** Without this, every move is searched to the full depth. */
  readonly pruning?: Pruning;
  /** Takes the place of `pruning` when a network evaluates. */
  readonly networkPruning?: Pruning;
  /**
   * Makes a null move, or returns false where zugzwang is likely. Leave it out of games in which zugzwang is
   * common, such as Othello and checkers.
   */
  tryPass?(): boolean;
  /** Takes the null move back. */
  undoPass?(): void;

  /**
   * The search that suits the game. Default: `alpha-beta` with `evaluate`, and `uct` without. For `rave`, a move must
   * be the same integer, below 65,536, in every position, or else have a `moveName`.
   */
  readonly searchMethod?: SearchMethod;
  /** What a legal move is called in every position, where its integer does not tell. `playOut` cannot use it. */
  moveName?(move: number): string;
  /**
   * How promising a move is before Monte Carlo search has tried it, as a whole number of imaginary playouts that it
   * has won, or lost if negative. 10 is a hint, and 1,000 all but decides.
   */
  prior?(move: number): number;
  /** The playout policy: a legal move to make next in a playout, or undefined for a random one. */
  playoutMove?(random: Random): number | undefined;
  /**
   * A whole playout, where that is faster than `make` and `unmake`. It tells `onMove` each move in order, gives the
   * winner or null for a draw, and leaves the position as it was. The game is not over.
   */
  playOut?(random: Random, onMove: (move: number, side: Side) => void): Side | null;
  /** How many times as long a move of `playOut` takes as a random one would. Levels 4 to 7 make that many fewer. Default: 1. */
  readonly playoutCost?: number;
}

/** How a solver is watched and stopped. */
export interface SolveControl {
  /** Called every few thousand nodes with the count so far. The solver gives up when it returns true. */
  shouldStop(nodes: number): boolean;
}

/** The exact value of a position for the side to move. */
export interface Solution<Move = unknown> {
  /** Positive for a win, 0 for a draw, negative for a loss. Its size is the game's own measure. */
  readonly score: number;
  /** A move that keeps the score. */
  readonly move: Move;
  readonly nodes: number;
}

/** A game's own exact solver, for where it beats the general one. */
export interface Solver<State = unknown, Move = unknown> {
  /** Whether `solve` can take this position at all. */
  accepts(state: State): boolean;
  /** Whether a computer player with this many milliseconds should try solving before it searches. */
  withinReach(state: State, time: number): boolean;
  /** The position is not over. Undefined when stopped. */
  solve(state: State, control: SolveControl): Solution<Move> | undefined;
  /** A move that keeps a win, or else a draw, where that is cheaper than the score. Undefined when stopped or lost. */
  bestMove?(state: State, control: SolveControl): Move | undefined;
  /** The score of a finished game for the side to move, in the measure of `Solution.score`. */
  finalScore?(state: State): number;
}
