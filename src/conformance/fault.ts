/** A promise of the game contract that a game has broken. */
export interface Fault {
  /** Which check failed, such as `mutation` or `clashing-picks`. */
  readonly check: string;
  readonly message: string;
  /** What the game threw, when the check is `exception`. */
  readonly cause?: unknown;
}

/** Ends the checking of a position or a match at its first fault. */
class Broken extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message);
    this.fault = fault;
  }
}

export function demand(
  condition: unknown,
  check: string,
  message: string | (() => string),
): asserts condition {
  if (!condition) throw new Broken({ check, message: typeof message === 'string' ? message : message() });
}

/** The first demand that the checks see fail, or what the game throws meanwhile. */
export function faultOf(checks: () => void): Fault | undefined {
  try {
    checks();
    return undefined;
  } catch (error) {
    return error instanceof Broken
      ? error.fault
      : { check: 'exception', message: `The game threw ${String(error)}`, cause: error };
  }
}
