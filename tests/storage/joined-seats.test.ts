import { expect, test } from 'vitest';
import { recallTokens, rememberToken } from '../../src/storage/joined-seats.ts';
import { scratchFolder } from '../support/cli.ts';

const match = { origin: 'http://127.0.0.1:4500', id: 'm' };

test("a match's tokens are all kept, once each, in the order that they first came", async () => {
  const home = scratchFolder();
  for (const token of ['two', 'one', 'two']) await rememberToken(home, match, token);
  expect(recallTokens(home, match)).toEqual(['two', 'one']);
  expect(recallTokens(home, { ...match, id: 'other' })).toEqual([]);
});

test('two joins at once lose neither token', async () => {
  const home = scratchFolder();
  await Promise.all(['one', 'two'].map((token) => rememberToken(home, match, token)));
  expect(recallTokens(home, match).sort()).toEqual(['one', 'two']);
});
