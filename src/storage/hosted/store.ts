/** Whose say it is after a change. It is nobody's once the match is over. */
export type Awaits = 'person' | 'computer' | 'nobody';

/** A place in the log. */
export interface LogKey {
  readonly matchId: string;
  readonly revision: number;
}

/** One change to a match. Revision 0 creates it. */
export interface LogEntry extends LogKey {
  /** When it was made, in milliseconds since 1970. */
  readonly at: number;
  readonly awaits: Awaits;
  /** JSON, which only match-log.ts looks into. */
  readonly body: string;
}

/** A request for computers' moves that no server is seeing to. Times are as in `LogEntry.at`. */
export interface Claim {
  /** The matches that the caller is still thinking about. */
  readonly renew: readonly string[];
  /** Moves that were last claimed before this count as dropped. An entry's writer has the first claim. */
  readonly lapsedBefore: number;
  readonly now: number;
  readonly limit: number;
}

export interface ExpiredPage {
  readonly removed: number;
  /** Where to carry on, unless this was the last page. */
  readonly next?: string;
}

/** Told of entries that another server may have added, or without them, that any match may have changed. */
export type ChangeListener = (keys?: readonly LogKey[]) => void;

/**
 * An append-only log that any number of servers can share. Every method takes many matches at once, and
 * rejects when the database cannot be reached, with a message that holds no password.
 */
export interface HostedStore {
  /**
   * Commits entries, at most one for each match, in one transaction, and resolves once they are durable. An
   * entry gives false, and is left out, unless it is the next of its match. After a rejection all of them may
   * have been stored, or none.
   */
  append(entries: readonly LogEntry[]): Promise<boolean[]>;
  /** Rejects unless the database takes a write. It changes nothing. */
  check(): Promise<unknown>;
  /** For each key, the entries of its match from that revision on, in order. */
  read(keys: readonly LogKey[]): Promise<LogEntry[][]>;
  /** Gives the ids of matches that await a computer, longest dropped first, and marks them claimed. */
  claim(claim: Claim): Promise<string[]>;
  /** Removes unfinished matches last changed before a time, from one page of the ids that follow `after`. */
  expire(before: number, after: string): Promise<ExpiredPage>;
  /** Starts wake-ups, which may come late or twice: only the log says what happened. Call it once. */
  watch(listener: ChangeListener): void;
  close(): Promise<void>;
}

/** How many matches one call of `expire` looks at. */
export const EXPIRY_PAGE = 500;

/** Why a database that a later version has migrated is not opened. */
export function newerSchema(found: number, known: number): Error {
  const versions = `schema ${found}, and this one reads up to ${known}`;
  return new Error(`it is from a newer version of Plyboard (${versions}). Upgrade to open it`);
}
