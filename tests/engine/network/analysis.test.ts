import { expect, test } from 'vitest';
import { createComputer } from '../../../src/engine/workers/computer.ts';
import { computerWork } from '../../../src/engine/workers/jobs.ts';
import { chess } from '../../../src/games/chess/index.ts';
import { levelNetwork } from '../../support/level-network.ts';
import { matchOf } from '../../support/matches.ts';

/** White's score when a queen down, in a review and from the study's engine. */
async function scoresWith(networks) {
  const { signal } = new AbortController();
  const work = computerWork([chess], {});
  const openPool = async () => ({ run: (job) => work(job, signal, () => {}) });
  const { review, findLines } = createComputer({ cores: 1, openPool }, { networks });
  const { match } = matchOf(chess, { moves: ['e4', 'd5', 'Qg4', 'Bxg4'] });
  const { moves } = await review(chess, match, { nodes: 100, signal });
  const { lines } = await findLines(chess, match.history.present, { options: {}, lines: 1, time: 1, signal });
  return [moves.at(-1).score, lines[0].score];
}

test("review and the study's engine use the network that is given, in place of the built-in one", async () => {
  expect(Math.max(...(await scoresWith([])))).toBeLessThan(-300);
  expect(await scoresWith([levelNetwork(chess)])).toEqual([0, 0]);
});
