import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtInGames, chess, createMatch, toSnapshot } from '../../src/index.ts';
import { openRecordFile } from '../../src/storage/record-file.ts';
import { scratchFolder } from '../support/cli.ts';

const match = createMatch(chess, { moves: ['d4'] }).value;

function fileWith(text) {
  const path = join(scratchFolder(), 'games');
  writeFileSync(path, text);
  return path;
}

test.each([
  ['a save', JSON.stringify(toSnapshot(chess, match), null, 2)],
  ['notes', 'Buy milk, and ring the club about Thursday.\n'],
])('%s is not added to', async (_, text) => {
  const path = fileWith(text);
  expect((await openRecordFile(path, builtInGames)).error.code).toBe('save-exists');
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('a record begins on a line of its own, though the last one was not ended', async () => {
  const path = fileWith('[Event "First"]\n\n1. e4 e5 *');
  (await openRecordFile(path, builtInGames)).value({ game: chess, match });
  expect(readFileSync(path, 'utf8')).toMatch(/e5 \*\n\[Event "\?"\].*1\. d4 \*/s);
});
