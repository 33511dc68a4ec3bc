// plyboard play othello --load examples/strategy.ts --p2 cramping
import type { Strategy } from 'plyboard';

/** Wins if it can, and otherwise leaves the other side as few moves as it can. It plays any game. */
export const cramping: Strategy = ({ game, state, moves, random }) => {
  const me = game.turn(state);
  const worth = (move: unknown): number => {
    const next = game.play(state, move);
    const outcome = game.outcome(next);
    if (outcome) return outcome.winner === me ? Infinity : -Infinity;
    return (game.turn(next) === me ? 0 : -game.moves(next).length) + random();
  };
  const worths = moves.map(worth);
  return moves[worths.indexOf(Math.max(...worths))];
};
