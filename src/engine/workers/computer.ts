import { identityOf } from '../../core/game/identity.ts';
import { contractOf } from '../../core/game/members.ts';
import type { Decide, Decision, Question } from '../../core/match/strategy.ts';
import {
  DEFAULT_PATIENCE,
  DEFAULT_TIME,
  type DecideSettings,
  decideOn,
  describeSeat,
  isInstant,
  situationOf,
} from '../levels/decide.ts';
import { beforeFlag } from '../levels/time-trouble.ts';
import { findNetwork, type Network } from '../network/network.ts';
import type { LineFinder } from '../review/best-lines.ts';
import type { MoveAnalysis, PlayedMove, Reviewer } from '../review/review.ts';
import type { Job } from './jobs.ts';
import type { JobSettings, Pool, PoolSize } from './pool.ts';

const DEFAULT_QUEUE = 10_000;
/** Each thread has its own hash tables, so a large machine uses all its cores only when it is asked to. */
export const MAX_DEFAULT_WORKERS = 8;
/** A review may solve and search each move twice. */
const SEARCHES_PER_MOVE = 4;
/** Turns a node limit into a timeout. Every game searches faster than this. */
const SLOWEST_NODES_A_MILLISECOND = 1;

/** What differs between Node and a browser. */
export interface Platform {
  readonly cores: number;
  /** Asked when the first job comes. */
  openPool(size: PoolSize): Promise<Pool<Job>>;
  /** Resolves after a turn of the event loop. */
  pause(): Promise<unknown>;
}

export interface ComputerSettings extends Omit<DecideSettings, 'strategies'> {
  /** The most threads at once. Default: one a core, up to 8. */
  readonly workers?: number;
  /** How many searches may wait for a thread. Any more are rejected at once. Default: 10,000. */
  readonly queue?: number;
}

/** Computer players that think in threads of their own. */
export interface Computer {
  /** For `startMatch` or `createMatchMachine`. A search stops when its question's signal aborts. */
  readonly decide: Decide;
  /** Ends the threads, and rejects the questions that are still open. */
  close(): Promise<void>;
}

/** With the other jobs that the threads do for Plyboard's own front ends. */
export interface WorkerComputer extends Computer {
  /** The same players, with this network in place of any other. */
  decideWith(network: Network): Decide;
  readonly review: Reviewer;
  readonly findLines: LineFinder;
  /** How many searches can run at once. */
  readonly workers: number;
}

/** Starts nothing, and loads no search, until a job needs it. */
export function createComputer(platform: Platform, settings: ComputerSettings): WorkerComputer {
  const { time = DEFAULT_TIME, patience = DEFAULT_PATIENCE, queue = DEFAULT_QUEUE } = settings;
  const { workers = Math.min(platform.cores, MAX_DEFAULT_WORKERS) } = settings;
  let pool: Promise<Pool<Job>> | undefined;
  let isClosed = false;

  async function run<Answer>(job: Job, jobSettings: JobSettings): Promise<Answer> {
    if (isClosed) throw new Error('The computer has been shut down.');
    pool ??= platform.openPool({ workers, queue });
    return (await pool).run(job, jobSettings);
  }

  async function decide(question: Question, networks = settings.networks): Promise<Decision> {
    const { signal } = question;
    const game = contractOf(question.game);
    const situation = situationOf(question, time, networks);
    if (isInstant(game, situation)) {
      // Lets the last move be drawn and written, and keys be read, between the moves of two computers.
      await platform.pause();
      signal.throwIfAborted();
      return decideOn(game, situation, {}, signal);
    }
    const job: Job = { type: 'decide', ...identityOf(game), situation };
    return run<Decision>(job, { signal, limit: time + patience, who: describeSeat(situation.seat) });
  }

  const review: Reviewer = async (game, match, { signal, onProgress, detailed, time, nodes, maxTime }) => {
    const { reviewMatch } = await import('../review/review.ts');
    const step = time ?? (nodes ?? 0) / SLOWEST_NODES_A_MILLISECOND;
    const limit = SEARCHES_PER_MOVE * (step + patience);
    const network = findNetwork(settings.networks ?? [], match);
    const analyse = (played: PlayedMove): Promise<MoveAnalysis> =>
      run(
        { type: 'analyse', ...identityOf(game), played, limits: { time, nodes, maxTime }, network },
        { signal, limit, who: 'The review' },
      );
    return reviewMatch(game, match, analyse, workers, onProgress, detailed);
  };

  const findLines: LineFinder = (game, state, { options, lines, time, signal, onDepth }) => {
    const network = findNetwork(settings.networks ?? [], { ...identityOf(game), options });
    return run(
      { type: 'lines', ...identityOf(game), state, lines, time, network },
      { signal, limit: time + patience, who: 'The search', onProgress: onDepth as JobSettings['onProgress'] },
    );
  };

  async function close(): Promise<void> {
    isClosed = true;
    await (await pool)?.close();
  }

  const decideWith = (network: Network): Decide => beforeFlag((question) => decide(question, [network]));
  return { decide: beforeFlag(decide), decideWith, review, findLines, workers, close };
}
