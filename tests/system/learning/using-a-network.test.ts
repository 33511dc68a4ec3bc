import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { waitFor } from 'xstate';
import breakthrough from '../../../examples/games/breakthrough.ts';
import { startComputer } from '../../../src/computer.ts';
import { formatNetwork } from '../../../src/engine/network/network-file.ts';
import { chess, parseNetwork, reportMatch, startMatch, unwrap } from '../../../src/index.ts';
import { createServer } from '../../../src/server.ts';
import { loggedBy } from '../../server/hosting.ts';
import { openForTest } from '../../storage/hosted/contract.ts';
import { newMatch } from '../../support/api.ts';
import { clickCells, movesOn, press, SOON } from '../../support/board-page.ts';
import { launchBrowser, visit } from '../../support/browser.ts';
import { plyboard, scratchFolder } from '../../support/cli.ts';
import { levelNetwork } from '../../support/level-network.ts';
import { serve } from '../../support/served.ts';
import { hostSite } from '../static-site/file-host.ts';

/* A seed gives the same moves everywhere, so each way to use a network is held to this thread's moves with it. */

const MODULE = 'examples/games/breakthrough.ts';
const PLIES = 8;
const SEATS = ['computer:4', 'computer:4'];

function train() {
  const file = join(scratchFolder(), 'network.json');
  const briefly = ['--minutes', '0.01', '--hidden', '32', '--workers', '1', '--games', '0'];
  expect(plyboard(['train', 'breakthrough', '--load', MODULE, '--out', file, ...briefly]).status).toBe(0);
  const networks = [unwrap(parseNetwork([breakthrough], readFileSync(file, 'utf8')))];
  return { networks, flags: ['--load', MODULE, '--network', file] };
}

async function movesWith(settings, plies = PLIES) {
  const actor = startMatch(breakthrough, settings);
  const { context } = await waitFor(actor, ({ context }) => context.match.history.past.length === plies);
  actor.stop();
  return reportMatch(breakthrough, context.match).past;
}

test('startComputer, createServer and serve search with the network that they are given', async () => {
  const { networks, flags } = train();
  const expected = await movesWith({ seats: SEATS, seed: 1, networks });
  expect(expected).not.toEqual(await movesWith({ seats: SEATS, seed: 1 }));
  const { decide, close } = startComputer({ modules: [MODULE], networks, workers: 1 });
  onTestFinished(close);
  expect(await movesWith({ seats: SEATS, seed: 1, decide })).toEqual(expected);

  const db = join(scratchFolder(), 'matches.db');
  const app = await createServer({ modules: [MODULE], networks, db, pages: false });
  onTestFinished(() => app.close());
  for (const start of [
    () => app.listen({ host: '127.0.0.1', port: 0 }),
    async () => (await serve([...flags, '--db', db])).url,
  ]) {
    const match = await newMatch(await start(), { game: 'breakthrough', seats: SEATS });
    await expect.poll(async () => (await match.get()).past.length, SOON).toBeGreaterThanOrEqual(PLIES);
    const past = (await match.get()).past.slice(0, PLIES);
    const [opening] = await loggedBy(await openForTest(db), match.id);
    expect(past).toEqual(await movesWith({ seats: SEATS, seed: opening.seed, networks }));
    await app.close();
  }
});

test('uci searches with the network that it is given, and uci and review refuse one for another game', () => {
  const [file, record] = ['network.json', 'game.pgn'].map((name) => join(scratchFolder(), name));
  writeFileSync(file, formatNetwork(levelNetwork(chess)));
  writeFileSync(record, '1. e4 e5 *');
  const input = 'position startpos moves e2e4 d7d5 d1g4 c8g4\ngo depth 1\n';
  expect(plyboard(['uci'], { input }).stdout).toMatch(/score cp -\d{3}/);
  expect(plyboard(['uci', '--network', file], { input }).stdout).toContain('score cp 0 ');
  for (const command of [['uci'], ['review', record]]) {
    const { status, stderr } = plyboard([...command, '--network', 'tests/engine/fixtures/network-1.json']);
    expect([status > 0, stderr]).toEqual([true, expect.stringMatching(/is for tictactoe.*not for chess/)]);
  }
});

test("a site's level 6 searches with its network, also offline", async () => {
  const { networks, flags } = train();
  const [host, browser] = [await hostSite(flags), await launchBrowser()];
  onTestFinished(() => browser.close());
  const page = await visit(browser, `${host.url}#game=breakthrough`);
  await page.getByLabel('Opponent').selectOption('computer:6');
  await press(page, 'Start the match');
  await page.getByRole('grid').waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready);
  host.stop();
  await page.context().setOffline(true);
  await page.reload();
  await clickCells(page, 'a7', 'a6');
  await expect.poll(() => movesOn(page), SOON).toHaveLength(2);

  const [first, reply] = await movesOn(page);
  const saves = await page.evaluate(() => Object.values(localStorage).join());
  const seed = Number(/"seed":\s*(\d+)/.exec(saves)[1]);
  expect(await movesWith({ seats: ['human', 'computer:6'], seed, moves: [first], networks }, 2)).toEqual([
    first,
    reply,
  ]);
});

test("a site's level 8 plays chess with the built-in network, and asks the host for nothing more", async () => {
  const [host, browser] = [await hostSite(), await launchBrowser()];
  onTestFinished(() => browser.close());
  const page = await visit(browser, `${host.url}#game=chess`);
  await page.getByLabel('Opponent').selectOption('computer:8');
  await press(page, 'Start the match');
  await page.getByRole('grid').waitFor();
  host.stop();
  await clickCells(page, 'e2', 'e4');
  await expect.poll(() => movesOn(page), SOON).toHaveLength(2);
});
