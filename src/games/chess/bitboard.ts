import { WHITE } from './pieces.ts';

/*
 * A bitboard is a set of squares in two 32-bit halves: half 0, the low one, holds ranks 1 to 4 and half 1
 * the rest. Shifts count modulo 32, so `1 << square` is a square's bit within its own half.
 */

/** The a-file within one half. */
export const FILE_A = 0x01010101;
/** The light squares of either half. */
export const LIGHT_SQUARES = 0x55aa55aa;

/** A square's bit if it lies in the low half, and otherwise 0. */
export function lowBit(square: number): number {
  return ((~square >> 5) & 1) << square;
}

export function highBit(square: number): number {
  return (square >> 5) << square;
}

/** One half moved a file towards a. What would wrap round to the h-file is dropped. */
export function west(bits: number): number {
  return (bits >>> 1) & 0x7f7f7f7f;
}

export function east(bits: number): number {
  return (bits & 0x7f7f7f7f) << 1;
}

/** One half of some squares moved a rank on, as a colour advances. */
export function advanced(color: number, half: number, low: number, high: number): number {
  if (color !== WHITE) return half === 0 ? (low >>> 8) | (high << 24) : high >>> 8;
  return half === 0 ? low << 8 : (high << 8) | (low >>> 24);
}

/** The first square of one half, which must not be empty. `bits &= bits - 1` then removes it. */
export function firstIn(half: number, bits: number): number {
  return (half << 5) | (31 - Math.clz32(bits & -bits));
}

export function firstSquare(low: number, high: number): number {
  return low !== 0 ? firstIn(0, low) : firstIn(1, high);
}

/** Adds the bits in pairs, then in fours, then in bytes, and lets a multiplication sum the bytes. */
export function countSquares(low: number, high: number): number {
  const lowPairs = (low - ((low >>> 1) & 0x55555555)) | 0;
  const highPairs = (high - ((high >>> 1) & 0x55555555)) | 0;
  const fours =
    ((lowPairs & 0x33333333) +
      ((lowPairs >>> 2) & 0x33333333) +
      (highPairs & 0x33333333) +
      ((highPairs >>> 2) & 0x33333333)) |
    0;
  return Math.imul((fours & 0x0f0f0f0f) + ((fours >>> 4) & 0x0f0f0f0f), FILE_A) >>> 24;
}
