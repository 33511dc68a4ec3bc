import { join } from 'node:path';
import { writeAtomically } from './atomic-write.ts';
import { makeFolder } from './folders.ts';
import { readSaveText } from './save-file.ts';

/* The tokens of the hosted matches that a person has joined, a file for each, in a folder only they can read. */

const OWNER_ONLY = 0o700;

interface Hosted {
  readonly origin: string;
  readonly id: string;
}

function folderIn(home: string): string {
  return join(home, 'seats');
}

function pathOf(home: string, { origin, id }: Hosted): string {
  return join(folderIn(home), `${encodeURIComponent(origin)}-${id}`);
}

export function recallToken(home: string, match: Hosted): string | undefined {
  const text = readSaveText(pathOf(home, match));
  return text.ok ? text.value.trim() : undefined;
}

export async function rememberToken(home: string, match: Hosted, token: string): Promise<void> {
  await makeFolder(folderIn(home), OWNER_ONLY);
  await writeAtomically(pathOf(home, match), `${token}\n`);
}
