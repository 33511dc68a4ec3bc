import { chooseFeatures } from '../../src/engine/network/features.ts';
import { quantize, randomWeights } from '../../src/engine/network/training/weights.ts';

/** A network whose weights are all 0, so that it takes every position for level. */
export function levelNetwork(game, options = {}) {
  const shape = { game: game.id, options, hidden: 32, features: chooseFeatures(game, game.start(options)) };
  return quantize(shape, randomWeights(shape, () => 0).fill(0));
}
