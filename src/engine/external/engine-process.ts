import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { LineSplitter, MAX_LINE_BYTES } from '../../core/text/lines.ts';
import { printable, quote } from '../../core/text/text.ts';

/** How much of an engine's standard error is kept, to say why it ended. */
const KEPT_ERROR_LENGTH = 200;
/** The milliseconds that an engine has to obey `quit`, or to end once it has closed its output. */
const GRACE = 500;
/**
 * Ctrl+C signals an engine along with this process, which may hear of the engine's end before its own signal. So an
 * end is reported this many milliseconds late, and the signal cancels the question before it counts as a failure.
 */
const REPORT_DELAY = 250;

const WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+|["']/g;

/** Splits at spaces, except inside quotes; nothing else is special, as no shell is involved. Throws a sentence for the player. */
export function splitCommand(text: string): [program: string, ...args: string[]] {
  const found = printable(text).match(WORD) ?? [];
  if (found.some((word) => word === '"' || word === "'")) {
    throw new Error(`The engine command ${quote(text)} has a quote that is not closed.`);
  }
  const [program, ...args] = found.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  if (!program)
    throw new Error(
      'The seat names no engine. Write it as uci:COMMAND, gtp:COMMAND or program:COMMAND, such as uci:stockfish.',
    );
  return [program, ...args];
}

function describeSpawnFailure({ code, message }: NodeJS.ErrnoException): string {
  if (code === 'ENOENT')
    return 'was not found. Install it, or give its full path, in quotes if it has spaces.';
  return code === 'EACCES' ? 'is not a program that you may run.' : `could not be started: ${message}`;
}

/** Empty lines are kept, since they end a response in GTP. Those that are too long are not. */
async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const splitter = new LineSplitter(MAX_LINE_BYTES);
  for await (const chunk of chunks) yield* splitter.push(chunk).filter((line) => line !== null);
  yield* splitter.push().filter((line) => line !== null);
}

/** One listener serves them all, since Node warns of more than ten and an arena can have more. */
const running = new Set<EngineProcess>();
process.on('exit', () => {
  for (const engine of running) engine.kill();
});

/** How a protocol differs from UCI and GTP. */
interface Manners {
  /** What it is sent before its input is closed. Default: the line `quit`. */
  readonly farewell?: string;
  /** How many bytes it may write between one message and the next. Default: any number. */
  readonly maxOutput?: number;
}

/** A child process that is spoken to in lines. */
export class EngineProcess {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string>;
  /** Resolves, once the process is gone, with how it went. */
  private readonly ended: Promise<string>;
  private lastError = '';
  /** The bytes read since the last write. */
  private output = 0;

  constructor(
    program: string,
    args: readonly string[],
    private readonly manners: Manners = {},
  ) {
    const child = spawn(program, args, { windowsHide: true });
    this.child = child;
    this.lines = linesOf(this.limitOutput(child.stdout));
    // A write to an engine that has died is reported by the read that follows it.
    child.stdin.on('error', () => {});
    child.stderr.on('data', (chunk: Buffer) => {
      this.lastError = (this.lastError + chunk.toString()).slice(-KEPT_ERROR_LENGTH);
    });
    running.add(this);
    this.ended = new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(describeSpawnFailure(error)));
      child.on('exit', (status, signal) =>
        resolve(signal ? `was ended by ${signal}.` : `ended with status ${status}.`),
      );
    }).finally(() => running.delete(this));
    // An idle engine must not keep the program alive. While it thinks, the caller's timer does.
    for (const handle of [child, child.stdin, child.stdout, child.stderr])
      (handle as Partial<Socket>).unref?.();
  }

  get hasStarted(): boolean {
    return this.child.pid !== undefined;
  }

  get alive(): boolean {
    return !this.child.killed && this.child.exitCode === null && this.child.signalCode === null;
  }

  write(lines: readonly string[]): void {
    this.output = 0;
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  /** The next line, printable and trimmed. If the process has ended, it rejects with a message that follows its name. */
  async nextLine(): Promise<string> {
    const next = await this.lines.next();
    if (!next.done) return printable(next.value).trim();
    const how = await this.awaitEnd();
    if (this.hasStarted && !this.child.killed) await new Promise((due) => setTimeout(due, REPORT_DELAY));
    const said = printable(this.lastError).trim();
    throw new Error(said ? `${how} It said: ${said}` : how);
  }

  kill(): void {
    this.child.kill('SIGKILL');
    // The pipes of a script outlive it if it has started another process.
    for (const pipe of this.child.stdio) pipe?.destroy();
  }

  /** Asks the engine to end, and ends it if it does not. */
  async quit(): Promise<void> {
    this.child.stdin.end(this.manners.farewell ?? 'quit\n');
    await this.awaitEnd();
  }

  private async *limitOutput(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const { maxOutput = Number.POSITIVE_INFINITY } = this.manners;
    for await (const chunk of chunks) {
      this.output += chunk.length;
      if (this.output > maxOutput) throw new Error(`wrote more than ${maxOutput} bytes without an answer.`);
      yield chunk;
    }
  }

  private async awaitEnd(): Promise<string> {
    this.child.ref();
    const timer = setTimeout(() => this.kill(), GRACE);
    return this.ended.finally(() => clearTimeout(timer));
  }
}
