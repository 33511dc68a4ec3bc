import { constants, existsSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCode } from './file-fault.ts';

/** Makes a rename survive a power cut, on the systems that can open a folder. */
export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, constants.O_RDONLY).catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}

/**
 * Makes a folder and any parents that it lacks. The `mode` is for the folder alone. Node's recursive `mkdir`
 * never returns on a file system that answers ENOENT inside a folder that is there.
 */
export async function makeFolder(folder: string, mode?: number): Promise<void> {
  if (existsSync(folder) || dirname(folder) === folder) return;
  await makeFolder(dirname(folder));
  await mkdir(folder, mode).catch((error) => {
    if (errorCode(error) !== 'EEXIST') throw error;
  });
}
