import type { Game } from '../../core/game/game.ts';
import { withMembers } from '../../core/game/members.ts';
import { NetworkEvaluator } from './evaluator.ts';
import { type FeaturePosition, featurePositions, shapeMismatch } from './features.ts';
import type { Network } from './network.ts';

/** A thread keeps so many networks ready for each game, each with a transposition table of its own. */
const KEPT_NETWORKS = 4;

const ready = new WeakMap<Game, Map<number, Game>>();

/** Makes search positions that a network evaluates. Throws if the game cannot give it its features. */
export function networkPositions(game: Game, network: Network): (state: unknown) => FeaturePosition {
  const start = game.start(network.options);
  const mismatch = shapeMismatch(game, start, network);
  if (mismatch) throw new Error(`The network does not fit. ${mismatch}`);
  const positionOf = featurePositions(game, start, network.features);
  const evaluator = new NetworkEvaluator(network);
  return (state) => {
    const position = positionOf(state);
    const learnt = (): number => evaluator.evaluate(position.features(evaluator.features), position.turn);
    const own = position.evaluate?.bind(position);
    const baseline = network.residual ? own : undefined;
    const evaluate = (): number =>
      own && position.isKnownEnding?.() ? own() : (baseline?.() ?? 0) + learnt();
    const pruning = position.networkPruning ?? position.pruning;
    return Object.assign(position, { evaluate, baseline, pruning, searchMethod: 'alpha-beta' as const });
  };
}

/** The game with a network's evaluation, which alpha-beta or expectimax then searches. */
export function withNetwork(game: Game, network: Network): Game {
  const kept = ready.get(game) ?? new Map<number, Game>();
  ready.set(game, kept);
  if (!kept.has(network.checksum)) {
    if (kept.size === KEPT_NETWORKS) kept.delete(kept.keys().next().value!);
    kept.set(network.checksum, withMembers(game, { search: networkPositions(game, network) }));
  }
  return kept.get(network.checksum)!;
}
