import type { Game } from '../core/game.ts';
import { builtInGames } from '../games/index.ts';

/*
 * What `analyse` and `solve` search with. It is built apart from the command, as the threads are: the command's
 * own bundle is made to start quickly, and runs the same code more slowly.
 */

export { searchPositionOf } from '../ai/plain-position.ts';
export { search } from '../ai/search.ts';
export { solvePosition } from '../ai/solve.ts';

/** This bundle's copy of a built-in game. A user's game has no other. */
export function ownCopyOf(game: Game): Game {
  return builtInGames.find(({ id }) => id === game.id) ?? game;
}
