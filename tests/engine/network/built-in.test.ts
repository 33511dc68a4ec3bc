import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { randomMove } from '../../../src/core/game/game.ts';
import { MAX_ACTIVE_FEATURES } from '../../../src/core/game/learning.ts';
import { createRandom } from '../../../src/core/random.ts';
import { unwrap } from '../../../src/core/refusal.ts';
import { createDecide } from '../../../src/engine/levels/decide.ts';
import { builtInNetwork } from '../../../src/engine/network/built-in-network.ts';
import { atFullStrength } from '../../../src/engine/network/evaluated-by.ts';
import { checksumOf, parseNetwork } from '../../../src/engine/network/network-file.ts';
import { findBestLines } from '../../../src/engine/review/best-lines.ts';
import { searchAlphaBeta } from '../../../src/engine/search/alpha-beta.ts';
import { backgammon, builtInGames, checkers, chess, hex, othello } from '../../../src/index.ts';
import { matchOf } from '../../support/matches.ts';

const startOf = (game) => matchOf(game).match.history.start;

function featuresOf(game, state) {
  const into = new Uint16Array(MAX_ACTIVE_FEATURES);
  return [...into.subarray(0, game.search(state).features(into)).sort()];
}

function randomGame(game) {
  const [random, states] = [createRandom(1), [startOf(game)]];
  while (!game.outcome(states.at(-1)) && states.length < 400)
    states.push(game.play(states.at(-1), randomMove(game, states.at(-1), random)));
  return states;
}

describe('the features of a fast position', () => {
  test.each([backgammon, checkers, chess, hex, othello])('are all different and in range in $id', (game) => {
    const { count } = game.learning.features(startOf(game));
    for (const features of randomGame(game).map((state) => featuresOf(game, state)))
      expect(new Set(features.filter((feature) => feature < count)).size).toBe(features.length);
  });

  test("are Othello's plain ones", () => {
    const { of } = othello.learning.features(startOf(othello));
    for (const state of randomGame(othello)) expect(featuresOf(othello, state)).toEqual(of(state));
  });
});

test.each(builtInGames.filter(({ learning }) => learning?.network))(
  'the network of $id fits its game, and is under 1 MB',
  async (game) => {
    const { weights } = unwrap(parseNetwork([game], (await game.learning.network()).default));
    expect(checksumOf((await builtInNetwork(game)).weights)).toBe(checksumOf(weights));
    expect(statSync(`src/games/${game.id}/network.json`).size).toBeLessThan(1_000_000);
  },
);

test.each([
  ['another id', { ...chess, id: 'mine' }],
  ["a user's own rules under the same id", { ...chess, qualifiedId: 'module:chess' }],
  ['no fast position', { ...chess, search: undefined }],
])('a game that is made from chess with %s is searched as it is', async (_, game) => {
  expect(await atFullStrength(game)).toBe(game);
});

test('only level 8 loads the network', async () => {
  let loads = 0;
  const network = () => {
    loads++;
    return chess.learning.network();
  };
  const game = { ...chess, learning: { ...chess.learning, network } };
  const loadsAfter = async (seat) => {
    const { match } = matchOf(game, { seats: [seat, 'human'] });
    await createDecide({ time: 5 })({ game, match, side: 1, signal: new AbortController().signal });
    return loads;
  };
  expect([await loadsAfter('computer:7'), await loadsAfter('computer:8')]).toEqual([0, 1]);
});

test("chess's network adds to the game's own evaluation", async () => {
  const state = unwrap(chess.position.parse('rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', {}));
  const position = (await atFullStrength(chess)).search(state);
  expect(position.baseline()).toBe(chess.search(state).evaluate());
  expect(position.evaluate()).not.toBe(position.baseline());
  expect(position.evaluate()).toBeGreaterThan(500);
});

test('the pruning that chess has for a network applies only with one, and each setting changes the search', async () => {
  const state = startOf(chess);
  const { pruning, networkPruning } = chess.search(state);
  expect((await atFullStrength(chess)).search(state).pruning).toEqual(networkPruning);
  const nodesWith = (more) =>
    searchAlphaBeta(Object.assign(chess.search(state), { pruning: { ...pruning, ...more } }), { depth: 7 })
      .nodes;
  const usual = nodesWith({ extraReduction: 0, extraMoves: 0 });
  expect(nodesWith({})).toBe(usual);
  expect(nodesWith({ extraReduction: 2 })).toBeLessThan(usual);
  expect(nodesWith({ extraMoves: 20 })).toBeGreaterThan(usual);
});

test.each(['8/8/8/4k3/8/8/8/KNN5', 'k7/8/8/P7/8/8/8/K1B5', '8/8/2r5/4k3/8/8/8/KQ6'])(
  'chess leaves the ending %s to its own evaluation',
  async (pieces) => {
    const state = unwrap(chess.position.parse(`${pieces} w - - 0 1`, {}));
    expect((await atFullStrength(chess)).search(state).evaluate()).toBe(chess.search(state).evaluate());
  },
);

test.each([
  ['31', '8/5 6/5'],
  ['42', '8/4 6/4'],
  ['61', '13/7 8/7'],
  ['53', '8/3 6/3'],
])("backgammon's network opens %s with %s, as every book does", async (roll, play) => {
  const state = unwrap(backgammon.position.parse(`24:2,13:5,8:3,6:5/24:2,13:5,8:3,6:5 w ${roll}`, {}));
  const { lines } = findBestLines(await atFullStrength(backgammon), state, { depth: 1 });
  expect(lines[0].moves.toSorted()).toEqual(play.split(' ').sort());
});
