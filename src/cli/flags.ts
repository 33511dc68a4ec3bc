import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_SEED } from '../core/random.ts';
import { MAX_WORKERS } from '../engine/workers/settings.ts';

/* Flags that several commands share. */

/** Every command has these. */
export interface CommonFlags {
  readonly json?: boolean;
  readonly load?: readonly string[];
  readonly network?: readonly string[];
}

/** A day: well above any real use, and within what a timer can hold. */
const MAX_TIME_MS = 86_400_000;
const MAX_NODES = 1e12;

function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** A parser for a flag or argument that is a whole number within bounds. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = /^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (number >= min && number <= max) return number;
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`);
  };
}

/** A parser for a flag that is one of some words, in any letter case. */
export function oneOf<Word extends string>(words: readonly Word[]): (text: string) => Word {
  return (text) => {
    const word = words.find((candidate) => candidate === text.trim().toLowerCase());
    if (word) return word;
    throw new InvalidArgumentError(`Use ${words.join(' or ')}.`);
  };
}

export function addCommonFlags(command: Command): Command {
  return command
    .option('--json', 'print one JSON object a line')
    .option('--load <module>', 'add the games and strategies of a .ts or .js file (repeatable)', repeated)
    .option(
      '--network <file>',
      'levels 4 to 8 and analysis use this learned evaluation in its game (repeatable)',
      repeated,
    );
}

export function setFlag(): Option {
  return new Option('--set <key=value>', 'a game option (repeatable); "plyboard games" lists them').argParser(
    repeated,
  );
}

export function seedFlag(): Option {
  return new Option('--seed <n>', 'seed the random choices, so that a run can be repeated').argParser(
    wholeNumber(0, MAX_SEED),
  );
}

export function timeFlag(description: string): Option {
  return new Option('--time <ms>', description).argParser(wholeNumber(1, MAX_TIME_MS));
}

export function nodesFlag(description: string): Option {
  return new Option('--nodes <n>', description).argParser(wholeNumber(1, MAX_NODES));
}

export function workersFlag(
  description = 'how many threads think at once (default: one a core, up to 8)',
): Option {
  return new Option('--workers <n>', description).argParser(wholeNumber(1, MAX_WORKERS));
}
