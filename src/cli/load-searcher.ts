import { importUrl } from './import-url.ts';

export async function loadSearcher(): Promise<typeof import('./searcher.ts')> {
  const entry = new URL(import.meta.url.endsWith('.ts') ? 'searcher.ts' : 'searcher.js', import.meta.url);
  return (await importUrl(entry.href)) as typeof import('./searcher.ts');
}
