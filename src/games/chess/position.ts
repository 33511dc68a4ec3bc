import type { SearchPosition } from '../../core/game/search-position.ts';
import type { Side } from '../../core/game/side.ts';
import { ChessBoard } from './board.ts';
import { hasMatingMaterial, PLIES_TO_CLAIM } from './draws.ts';
import { isKnownEnding } from './evaluation/endings.ts';
import { Evaluator } from './evaluation/index.ts';
import { hashPawns } from './evaluation/pawn-structure.ts';
import { Scorer } from './evaluation/scorer.ts';
import { writeFeatures } from './features.ts';
import { type ChessMove, toPlainMove } from './move.ts';
import { MAX_MOVES, MoveGenerator } from './move-generator.ts';
import { PAWN, sideOf } from './pieces.ts';
import { type ChessState, loadBoard } from './state.ts';
import { gainOf, givesCheck, MAX_EXCHANGE, minExchange, priorityOf, staticExchange } from './tactics.ts';
import TUNED from './weights.json' with { type: 'json' };

/** The halfmove clock from which the evaluation fades towards a draw. */
const FADE_FROM = 20;

/** Chess as search sees it. */
export class ChessPosition implements SearchPosition<ChessMove> {
  readonly maxMoves = MAX_MOVES;
  readonly pruning = { reduce: true, margin: 85, skipLate: true };
  readonly networkPruning = { ...this.pruning, extraReduction: 0.4, extraMoves: 2 };
  readonly tempo = TUNED.middlegame.tempo[0]!;
  readonly gain = gainOf;
  readonly toMove = toPlainMove;
  private readonly board: ChessBoard;
  private readonly evaluator: Evaluator;
  private readonly generator: MoveGenerator;
  /** The positions that the match has had twice already, so that one more time is a draw. */
  private readonly seenTwice: readonly number[];
  /** Whether the side to move is in check, once that has been asked. */
  private checked: boolean | undefined;

  constructor(state: ChessState) {
    this.board = loadBoard(new ChessBoard(), state);
    this.generator = new MoveGenerator(this.board);
    this.evaluator = new Evaluator(this.board, new Scorer());
    const seen = [...state.earlier, this.board.key];
    this.seenTwice = seen.filter((key, index) => seen.indexOf(key) < index);
  }

  get turn(): Side {
    return sideOf(this.board.color);
  }

  get hashLow(): number {
    return this.board.hashLow;
  }

  get hashHigh(): number {
    return this.board.hashHigh;
  }

  generate(moves: Int32Array, start: number): number {
    return this.generator.generate(moves, start, false);
  }

  generateNoisy(moves: Int32Array, start: number): number {
    return this.generator.generate(moves, start, true);
  }

  count(): number {
    return this.generator.generate(null, 0, false);
  }

  hasMoves(): boolean {
    return this.generator.hasMoves(this.isForced());
  }

  make(move: number): void {
    this.checked = undefined;
    this.board.make(move);
  }

  unmake(move: number): void {
    this.checked = undefined;
    this.board.unmake(move);
  }

  finalValue(): number {
    return this.isForced() ? -1 : 0;
  }

  /** A position that recurs within the search counts at once: what can be repeated once can be again. */
  isDrawn(): boolean {
    const { board } = this;
    const { clock, plies } = board;
    if (clock >= PLIES_TO_CLAIM) return this.hasMoves();
    for (let ago = 4; ago <= clock && ago <= plies; ago += 2) if (board.repeats(ago)) return true;
    const mayRepeatMatch = plies > 0 && clock >= plies && this.seenTwice.length > 0;
    if (mayRepeatMatch && this.seenTwice.includes(board.key)) return true;
    return !hasMatingMaterial(board);
  }

  isForced(): boolean {
    this.checked ??= this.board.inCheck();
    return this.checked;
  }

  isForcing(move: number): boolean {
    return givesCheck(this.board, move);
  }

  /** An advantage fades as the fifty-move rule nears, so the stronger side seeks progress. */
  evaluate(): number {
    const score = this.evaluator.evaluate();
    const idle = Math.min(this.board.clock, PLIES_TO_CLAIM) - FADE_FROM;
    return idle > 0 ? (score - (score * idle) / (2 * PLIES_TO_CLAIM)) | 0 : score;
  }

  features(into: Uint16Array): number {
    return writeFeatures(this.board, into);
  }

  isKnownEnding(): boolean {
    return isKnownEnding(this.board);
  }

  structure(): number {
    return hashPawns(this.board);
  }

  exchange(move: number, enough = MAX_EXCHANGE): number {
    return minExchange(move) >= enough ? enough : staticExchange(this.board, move);
  }

  priority(move: number): number {
    return priorityOf(this.board, move);
  }

  /** No null move with only a king and pawns, where zugzwang is common. */
  tryPass(): boolean {
    const { board } = this;
    if (board.count(board.color) === board.count(board.color | PAWN) + 1) return false;
    this.checked = undefined;
    board.makeNullMove();
    // Nothing before a null move can be repeated after it.
    board.clock = 0;
    return true;
  }

  undoPass(): void {
    this.checked = undefined;
    this.board.unmakeNullMove();
  }
}
