import type { FastifyBaseLogger } from 'fastify';
import type { Gate } from './gate.ts';
import type { Journal } from './journal.ts';
import type { Limits } from './limits.ts';
import type { Metrics } from './metrics.ts';
import type { Offering } from './new-match.ts';
import type { Rooms } from './rooms.ts';

/** The parts of a running server, as its routes, sockets and chores use them. */
export interface Services {
  readonly offering: Offering;
  readonly limits: Limits;
  readonly gate: Gate;
  readonly journal: Journal;
  readonly rooms: Rooms;
  readonly metrics: Metrics;
  readonly log: FastifyBaseLogger;
  /** Aborted when the server begins to shut down. */
  readonly closing: AbortSignal;
}
