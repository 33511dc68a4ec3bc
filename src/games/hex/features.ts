import type { Features } from '../../core/game/learning.ts';
import type { HexState } from './rules.ts';

/** A feature is a stone on a cell: twice the cell, and 1 more for Blue. The sides' edges change over on the diagonal. */
export function featuresFor({ board: { cols: size } }: HexState): Features<HexState> {
  const mirror = (cell: number): number => (cell % size) * size + Math.floor(cell / size);
  const count = 2 * size * size;
  return {
    name: 'stones on cells',
    count,
    opposite: (feature) => 2 * mirror(feature >> 1) + 1 - (feature & 1),
    symmetries: [(feature) => (count - 1 - feature) ^ 1],
  };
}
