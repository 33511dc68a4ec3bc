import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errorCode } from './file-fault.ts';
import { makeFolder, syncFolder } from './folders.ts';

export const TEMPORARY_SUFFIX = '.tmp';

async function fill(file: FileHandle, text: string): Promise<void> {
  try {
    await file.writeFile(text);
    // The kernel's own stamp is coarse enough to tie two saves, and the latest save is found by it.
    const now = (performance.timeOrigin + performance.now()) / 1000;
    await file.utimes(now, now);
    await file.sync();
  } finally {
    await file.close();
  }
}

async function replace(
  path: string,
  temporary: string,
  text: string,
  mayReplace: () => boolean,
): Promise<boolean> {
  await makeFolder(dirname(path));
  const file = await open(temporary, 'wx').catch((error) => {
    if (errorCode(error) !== 'EEXIST') throw error;
  });
  if (!file) return false;
  try {
    await fill(file, text);
    if (!mayReplace()) {
      await rm(temporary);
      return false;
    }
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  await syncFolder(dirname(path));
  return true;
}

function temporaryFor(path: string, tag = ''): string {
  return join(dirname(path), `.${basename(path)}${tag}${TEMPORARY_SUFFIX}`);
}

/** Replaces a file so that a crash or a failure at any moment leaves the old text or the new. */
export async function writeAtomically(path: string, text: string): Promise<void> {
  await replace(
    path,
    temporaryFor(path, `.${process.pid}.${Math.random().toString(36).slice(2)}`),
    text,
    () => true,
  );
}

/**
 * Like `writeAtomically`, but gives false and writes nothing if `isUnchanged` fails or another process is
 * writing the file. The temporary file's fixed name is the lock.
 */
export function writeIfUnchanged(path: string, text: string, isUnchanged: () => boolean): Promise<boolean> {
  return replace(path, temporaryFor(path), text, isUnchanged);
}
