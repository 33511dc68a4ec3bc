import { describe, expect, test, vi } from 'vitest';
import breakthrough from '../../../examples/games/breakthrough.ts';
import { legalMoves } from '../../../src/core/game/game.ts';
import { MAX_ACTIVE_FEATURES } from '../../../src/core/game/learning.ts';
import { createRandom } from '../../../src/core/random.ts';
import { unwrap } from '../../../src/core/refusal.ts';
import { createDecide } from '../../../src/engine/levels/decide.ts';
import { chooseFeatures, featurePositions, listSymmetries } from '../../../src/engine/network/features.ts';
import { Learner } from '../../../src/engine/network/training/learner.ts';
import { trainInRounds } from '../../../src/engine/network/training/rounds.ts';
import { searchTeacher } from '../../../src/engine/network/training/search-teacher.ts';
import { takeStep } from '../../../src/engine/network/training/self-play.ts';
import { playTaught } from '../../../src/engine/network/training/taught-play.ts';
import { quantize, randomWeights } from '../../../src/engine/network/training/weights.ts';
import { networkPositions } from '../../../src/engine/network/with-network.ts';
import { backgammon } from '../../../src/games/backgammon/index.ts';
import { checkers } from '../../../src/games/checkers/index.ts';
import { chess } from '../../../src/games/chess/index.ts';
import { hex } from '../../../src/games/hex/index.ts';
import { tictactoe } from '../../../src/games/tictactoe/index.ts';
import { matchOf } from '../../support/matches.ts';

function shapeOf(game, options = {}) {
  const { match } = matchOf(game, { options });
  return {
    game: game.id,
    options: match.options,
    hidden: 32,
    features: chooseFeatures(game, game.start(match.options)),
  };
}

function featuresIn(game, shape, state) {
  const into = new Uint16Array(MAX_ACTIVE_FEATURES);
  const position = featurePositions(game, game.start(shape.options), shape.features)(state);
  return [...into.subarray(0, position.features(into)).sort()];
}

const after = (game, ...moves) => matchOf(game, { moves }).match.history.present;
const sorted = (features) => features.toSorted((one, other) => one - other);

async function train(game, shape, { rounds, games, rate }) {
  const learner = new Learner(game, shape, 1);
  const reports = [];
  const next = () => ({ done: reports.length / rounds, time: Infinity, games, plays: true });
  const weights = randomWeights(shape, createRandom(1));
  for await (const report of trainInRounds([(round) => learner.run(round)], { weights, rate, next }))
    reports.push(report);
  return reports;
}

describe('features', () => {
  test('from the view are one for each piece', () => {
    const shape = shapeOf(breakthrough, { size: 5 });
    expect(shape.features.count).toBe(2 * 25);
    expect(featuresIn(breakthrough, shape, breakthrough.start({ size: 5 }))).toHaveLength(20);
  });

  test('from the view count what is on a cell, in hand and in the score', () => {
    const stone = { symbol: 'o', name: 'stone' };
    const game = {
      ...tictactoe,
      view: () => ({
        rows: 1,
        cols: 2,
        cells: [
          { name: 'pit', piece: stone, count: 3 },
          { name: 'box', owner: 2 },
        ],
        inHand: [[stone, stone], []],
      }),
      scores: () => [0, 4],
    };
    expect(featuresIn(game, shapeOf(game), after(game))).toHaveLength(3 + 1 + 2 + 4);
  });

  test('follow the symmetries that a game names', () => {
    const game = { ...tictactoe, learning: { symmetries: ['left-right'], opposite: 'top-bottom' } };
    const shape = shapeOf(game);
    const [, mirror] = listSymmetries(game, after(game), shape.features);
    const of = (...moves) => featuresIn(game, shape, after(game, ...moves));
    const played = of('a1', 'c2');
    expect(sorted(played.map((feature) => mirror[feature]))).toEqual(of('c1', 'a2'));
    expect(sorted(played.map((feature) => shape.features.opposites[feature]))).toEqual(of('c2', 'a3'));
  });

  test.each([
    [chess, '4k3/8/8/3n4/8/8/P7/K7 w - - 0 1', 'k7/p7/8/8/3N4/8/8/4K3 b - - 0 1'],
    [checkers, 'B:WK10,22:B5', 'W:W28:BK23,11'],
    [backgammon, 'bar:1,6:5/24:2,8:3 w', '24:2,8:3/bar:1,6:5 b'],
  ])('of $id are opposites when the sides are changed over', (game, one, other) => {
    const shape = shapeOf(game);
    const of = (text) => featuresIn(game, shape, unwrap(game.position.parse(text, {})));
    expect(sorted(of(one).map((feature) => shape.features.opposites[feature]))).toEqual(of(other));
    expect(of(one)).not.toEqual(of(other));
  });

  test('of Hex are alike after a half turn, and opposites on the diagonal', () => {
    const shape = shapeOf(hex);
    const [, halfTurn] = listSymmetries(hex, after(hex), shape.features);
    const of = (...moves) => featuresIn(hex, shape, after(hex, ...moves));
    const played = of('c1', 'e2');
    expect(sorted(played.map((feature) => halfTurn[feature]))).toEqual(of('i11', 'g10'));
    expect(sorted(played.map((feature) => shape.features.opposites[feature]))).toEqual(of('b5', 'a3'));
  });

  test.each([
    [{ symmetries: ['diagonal'] }, 'The board has no symmetry "diagonal"'],
    [{ symmetries: ['mirror'] }, '"mirror" is not a reflection'],
    [{ features: () => ({ name: 'mine', count: 0 }) }, 'has 0 features'],
    [{ features: () => ({ name: 'mine', count: 2, opposite: () => 0 }) }, 'opposite must map each feature'],
    [{ features: () => ({ name: 'mine', count: 2, of: () => [2] }) }, 'the feature 2, but they are 0 to 1'],
  ])('that are wrong are named: %#', (learning, message) => {
    const game = {
      ...tictactoe,
      view: (state) => ({ ...tictactoe.view(state), rows: 1, cols: 9 }),
      learning,
    };
    const start = after(game);
    expect(() => {
      const shape = shapeOf(game);
      listSymmetries(game, start, shape.features);
      featuresIn(game, shape, start);
    }).toThrow(message);
  });
});

test('a tiny seeded run learns tic-tac-toe: with no search it hardly ever loses to random play', async () => {
  const game = { ...tictactoe, learning: { symmetries: ['left-right', 'diagonal'], opposite: 'none' } };
  const shape = shapeOf(game);
  const reports = await train(game, shape, { rounds: 40, games: 40, rate: 0.01 });
  const start = game.start(shape.options);
  const chanceOfLosing = (weights) => {
    const field = { game, start, positionOf: networkPositions(game, quantize(shape, weights)) };
    const losses = (state, side) => {
      const winner = game.outcome(state)?.winner;
      if (winner !== undefined) return Number(winner === 3 - side);
      if (game.turn(state) === side) return losses(takeStep(field, state, () => 0.5, 0).state, side);
      const moves = legalMoves(game, state);
      return moves.reduce((sum, move) => sum + losses(game.play(state, move), side), 0) / moves.length;
    };
    return (losses(start, 1) + losses(start, 2)) / 2;
  };
  expect(chanceOfLosing(randomWeights(shape, createRandom(1)))).toBeGreaterThan(0.2);
  expect(chanceOfLosing(reports.at(-1).weights)).toBeLessThan(0.04);
});

test('training at a wild rate is found to have diverged, and stops', async () => {
  const reports = await train(tictactoe, shapeOf(tictactoe), { rounds: 30, games: 60, rate: 100 });
  expect(reports.length).toBeLessThan(30);
  expect(reports.at(-1).hasDiverged).toBe(true);
});

test("a teacher's scores become the targets of the side to move after each of its moves", async () => {
  const shape = shapeOf(tictactoe);
  // X has a1 and a2, and O has b1 and b2. Whoever is to move wins, unless the other has been blocked.
  const start = after(tictactoe, 'a1', 'b1', 'a2', 'b2');
  const field = { game: tictactoe, start, positionOf: featurePositions(tictactoe, start, shape.features) };
  const teacher = searchTeacher(tictactoe, { depth: 9, lines: 5 }, createRandom(1));
  const draws = [0, 0.5];
  const samples = await playTaught(field, teacher, () => draws.shift() ?? 0.5);
  const targets = samples.map(({ turn, target }) => [turn, Math.round(target * 2) / 2]);
  // a3 ends the game, b3 draws, and the three moves on the c-file lose.
  expect(targets).toEqual([
    [2, 0.5],
    [2, 1],
    [2, 1],
    [2, 1],
  ]);
});

test.each([
  [tictactoe, 200],
  [backgammon, 6],
])(
  'a teacher can be asked about one position in four, and the network plays the rest: $id',
  async (game, games) => {
    const shape = shapeOf(game);
    const random = createRandom(1);
    const positionOf = vi.fn(networkPositions(game, quantize(shape, randomWeights(shape, random))));
    const teacher = vi.fn(searchTeacher(game, { depth: 1, lines: 1 }, random));
    for (let played = 0; played < games; played++)
      await playTaught({ game, start: after(game), positionOf }, teacher, random, 4);
    // One position a game is made for its size alone.
    expect(teacher.mock.calls.length / (positionOf.mock.calls.length - games)).toBeCloseTo(0.25, 1);
  },
);

test('the searching levels use a network in its own game and options, and nowhere else', async () => {
  const shape = shapeOf(breakthrough, { size: 6 });
  const { match } = matchOf(breakthrough, { options: { size: 6 }, moves: ['f5 f4'] });
  const [before, later] = [match.history.start, match.history.present].map((state) =>
    featuresIn(breakthrough, shape, state),
  );
  // One hidden unit counts the pawns at home, but for that on f5, and side 1 wants it high.
  const weights = randomWeights(shape, () => 0.5).fill(0);
  const outputs = weights.length - 1 - 2 * shape.hidden;
  for (const feature of before) weights[feature * shape.hidden] = later.includes(feature) ? 0.043 : 0;
  [weights[outputs], weights[outputs + shape.hidden]] = [1.9, -1.9];
  const moveOf = async (networks, seat, size) => {
    const { match } = matchOf(breakthrough, { options: { size }, seats: [seat, 'human'], seed: 1 });
    return (
      await createDecide({ networks })({
        game: breakthrough,
        match,
        side: 1,
        signal: new AbortController().signal,
      })
    ).move;
  };
  const networks = [quantize(shape, weights)];
  expect(await moveOf([], 'computer:6', 6)).not.toMatch(/^f5/);
  expect(await moveOf(networks, 'computer:6', 6)).toMatch(/^f5/);
  expect(await moveOf(networks, 'computer:3', 6)).toBe(await moveOf([], 'computer:3', 6));
  expect(await moveOf(networks, 'computer:4', 5)).toBe(await moveOf([], 'computer:4', 5));
});
