import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A frame of a stack that has a file: `at play (/games/go.ts:12:5)`, or with a `file:` address. */
const FRAME = /^ +at (?:.*? \(|async )?((?:file:|\/|[a-z]:\\).*):(\d+):\d+\)?$/gim;

/** `/games/go.ts, line 12`: where an error last passed through a user's module, if it did. */
export function placeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const ownCode = dirname(dirname(fileURLToPath(import.meta.url)));
  for (const [, address = '', line] of error.stack?.matchAll(FRAME) ?? []) {
    const file = address.startsWith('file:') ? fileURLToPath(address) : address;
    if (!file.startsWith(ownCode) && !file.includes('node_modules')) return `${file}, line ${line}`;
  }
  return undefined;
}
