import type { Board } from '../../core/board/board.ts';
import type { SearchPosition } from '../../core/game/search-position.ts';
import { opponent, type Side } from '../../core/game/side.ts';
import { createRandom, type Random } from '../../core/random.ts';
import { createHashKeys } from '../hash-keys.ts';
import { Chains } from './chains.ts';
import { betweenStones, Playout, ringOf, stepsAround } from './playout.ts';
import { type HexMove, type HexState, STONES } from './rules.ts';
import { cellsOnShortestPaths } from './shortest-paths.ts';

/** Any other move is a cell of the padded board, and this one is on its edge. */
const SWAP = 1;

/** Priors, in playouts won. Playouts are too rough to judge the swap, so there a rule of thumb decides. */
const DECISIVE = 1_000_000;
const WORTH_TRYING = 20;
const SAVES_BRIDGE = 10;
const DELAYS_WIN = -30;

/** A side that loses no more than so many of so many playouts has as good as won. */
const FEW_LOSSES = 8;
const TRIAL_PLAYOUTS = 64;

/** Hex on a padded board, which `playout.ts` describes. */
export class HexPosition implements SearchPosition<HexMove> {
  readonly searchMethod = 'rave';
  readonly maxMoves: number;
  turn: Side;
  hashLow = 0;
  hashHigh = 0;
  private readonly size: number;
  private readonly stride: number;
  private readonly hasSwapRule: boolean;
  private readonly steps: Int32Array;
  private readonly cells: Uint8Array;
  private readonly keys: Int32Array;
  private readonly chains: Chains;
  private readonly playout: Playout;
  /** The stones in the order that they were placed, and the chains' mark before each. */
  private readonly stones: number[] = [];
  private readonly marks: number[] = [];
  /** How many stones the position began with. Their order means nothing. */
  private readonly givenStones: number;
  private readonly givenBoard: Board;
  /** Found when the first prior of the given position is asked for. */
  private delays: ((move: number) => boolean) | undefined;

  constructor({ board, turn, hasSwapRule }: HexState) {
    const stride = board.cols + 2;
    this.size = board.cols;
    this.stride = stride;
    this.hasSwapRule = hasSwapRule;
    this.maxMoves = board.cells.length;
    this.steps = stepsAround(stride);
    this.cells = new Uint8Array(stride * stride);
    this.keys = createHashKeys(board, Number(hasSwapRule), 2 * this.cells.length);
    this.chains = new Chains(this.cells.length);
    this.playout = new Playout(stride);
    this.addEdge(1, 1, stride - 1, 1);
    this.addEdge(stride * (stride - 1), 1, stride - 1, 1);
    this.addEdge(stride, stride, stride - 2, 2);
    this.addEdge(2 * stride - 1, stride, stride - 2, 2);
    for (const [index, symbol] of [...board.cells].entries()) {
      const cell = (Math.floor(index / this.size) + 1) * stride + (index % this.size) + 1;
      if (STONES.includes(symbol)) this.place(cell, symbol === STONES[0] ? 1 : 2);
    }
    this.givenStones = this.stones.length;
    this.givenBoard = board;
    this.turn = 1;
    if (turn === 2) this.changeTurn();
  }

  generate(moves: Int32Array, start: number): number {
    const { cells, stride } = this;
    let end = start;
    if (!this.hasMoves()) return end;
    for (let cell = stride; cell < cells.length - stride; cell++) if (cells[cell] === 0) moves[end++] = cell;
    if (this.canSwap()) moves[end++] = SWAP;
    return end;
  }

  /** Only the side that has just moved can have won. */
  hasMoves(): boolean {
    const { chains, stride } = this;
    return this.turn === 2
      ? chains.rootOf(1) !== chains.rootOf(stride * (stride - 1))
      : chains.rootOf(stride) !== chains.rootOf(2 * stride - 1);
  }

  make(move: number): void {
    this.place(move === SWAP ? this.mirror(this.lift()) : move, this.turn);
    this.changeTurn();
  }

  unmake(move: number): void {
    const cell = this.lift();
    if (move === SWAP) this.place(this.mirror(cell), 1);
    this.changeTurn();
  }

  finalValue(): number {
    return -1;
  }

  toMove(move: number): HexMove {
    return move === SWAP ? 'swap' : this.indexOf(move);
  }

  features(into: Uint16Array): number {
    const { stones, cells } = this;
    for (let index = 0; index < stones.length; index++)
      into[index] = 2 * this.indexOf(stones[index]!) + cells[stones[index]!]! - 1;
    return stones.length;
  }

  prior(move: number): number {
    const { cells, steps, turn, stones } = this;
    if (move === SWAP) return this.swapPrior(stones[0]!);
    if (this.hasSwapRule && stones.length === 0 && turn === 1)
      return this.isFairOpening(move) ? 0 : -DECISIVE;
    if (stones.length === this.givenStones) {
      this.delays ??= this.findDelays();
      if (this.delays(move)) return DELAYS_WIN;
    }
    const cutBridges =
      betweenStones(ringOf(cells, steps, move, turn)) & ringOf(cells, steps, move, opponent(turn));
    return cutBridges === 0 ? 0 : SAVES_BRIDGE;
  }

  playOut(random: Random, onMove: (move: number, side: Side) => void): Side {
    const last = this.stones.length > this.givenStones ? this.stones.at(-1)! : 0;
    return this.playout.run(this.cells, this.turn, last, random, onMove);
  }

  /** When nearly every playout wins, search sees nothing to choose between moves, and would wander instead of finishing. */
  private findDelays(): (move: number) => boolean {
    const random = createRandom(0);
    let losses = 0;
    for (let left = TRIAL_PLAYOUTS; left > 0; left--) {
      if (this.playOut(random, () => {}) !== this.turn && ++losses > FEW_LOSSES) return () => false;
    }
    const direct = new Set<HexMove>(cellsOnShortestPaths(this.givenBoard, this.turn));
    return (move) => !direct.has(this.toMove(move));
  }

  /** A stone inside the board is swapped, and a weak one on its rim is not. Search decides in between. */
  private swapPrior(stone: number): number {
    if (this.isFairOpening(stone)) return WORTH_TRYING;
    const fromRim = (line: number): number => Math.min(line, this.size - 1 - line);
    const rows = fromRim(this.rowOf(stone));
    if (rows === 0 || fromRim(this.colOf(stone)) === 0) return -DECISIVE;
    return rows === 1 ? WORTH_TRYING : DECISIVE;
  }

  /** On one of Blue's edges, but not in the two cells at its acute corner, which are too weak. */
  private isFairOpening(cell: number): boolean {
    const last = this.size - 1;
    const row = this.rowOf(cell);
    const col = this.colOf(cell);
    return (col === 0 && row >= 2) || (col === last && row <= last - 2);
  }

  private canSwap(): boolean {
    const { stones } = this;
    return this.hasSwapRule && this.turn === 2 && stones.length === 1 && this.cells[stones[0]!] === 1;
  }

  private addEdge(first: number, step: number, length: number, side: Side): void {
    for (let cell = first; cell < first + length * step; cell += step) {
      this.cells[cell] = side;
      this.chains.join(cell, first);
    }
  }

  private place(cell: number, side: Side): void {
    const { cells, chains, steps } = this;
    this.stones.push(cell);
    this.marks.push(chains.mark);
    cells[cell] = side;
    this.toggleHash(2 * cell + side - 1);
    for (let index = 0; index < steps.length; index++) {
      const neighbour = cell + steps[index]!;
      if (cells[neighbour] === side) chains.join(cell, neighbour);
    }
  }

  /** Takes off the stone that was placed last, and returns its cell. */
  private lift(): number {
    const cell = this.stones.pop()!;
    this.chains.rollBack(this.marks.pop()!);
    this.toggleHash(2 * cell + this.cells[cell]! - 1);
    this.cells[cell] = 0;
    return cell;
  }

  private changeTurn(): void {
    this.turn = opponent(this.turn);
    // No stone is ever on cell 0, so its key is free.
    this.toggleHash(0);
  }

  private toggleHash(key: number): void {
    this.hashLow ^= this.keys[2 * key]!;
    this.hashHigh ^= this.keys[2 * key + 1]!;
  }

  private mirror(cell: number): number {
    return (cell % this.stride) * this.stride + Math.floor(cell / this.stride);
  }

  /** A cell's place on the board without its padding. */
  private indexOf(cell: number): number {
    return this.rowOf(cell) * this.size + this.colOf(cell);
  }

  private rowOf(cell: number): number {
    return Math.floor(cell / this.stride) - 1;
  }

  private colOf(cell: number): number {
    return (cell % this.stride) - 1;
  }
}
