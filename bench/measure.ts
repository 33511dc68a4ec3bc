import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

/** The built command. */
export const COMMAND: string = manifest.bin.plyboard;

/** The CPU seconds that this process spends on some work. */
export function cpuSeconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export function percentile(values: readonly number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** Takes each measure in turn, round after round, so that noise falls on all alike. Gives their medians. */
export async function alternate(
  rounds: number,
  ...measures: (() => number | Promise<number>)[]
): Promise<number[]> {
  const samples = measures.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) samples[index]!.push(await measure());
  }
  return samples.map(median);
}

/** Three significant digits, with thousands separated. */
export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

/** Prints one comparison: `chess perft: 48,000,000 against chessops 6,000,000 leaves/s = 8× (target: at least 8×)`. */
export function printRatio(
  work: string,
  ours: number,
  peer: string,
  theirs: number,
  unit: string,
  target: string,
): void {
  console.log(
    `${work}: ${figure(ours)} against ${peer} ${figure(theirs)} ${unit} = ${figure(ours / theirs)}× (target: ${target})`,
  );
}

/** A folder that is removed when the benchmark ends. */
export function benchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'plyboard-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
