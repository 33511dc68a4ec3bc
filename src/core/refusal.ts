/**
 * Why some input was not taken: a code for programs, and a sentence for the player that says what was
 * wrong and what would work. Refusals are returned; exceptions mean bugs.
 */
export interface Refusal {
  /** Lower-case words joined by hyphens, such as `illegal-move`. */
  readonly code: string;
  readonly message: string;
}

/** The failed half of a `Result`. */
export interface Refused {
  readonly ok: false;
  readonly error: Refusal;
}

/** A value, or why there is none. Look at `ok` first. */
export type Result<T> = { readonly ok: true; readonly value: T } | Refused;

/** A result that succeeded. */
export function accept<T>(value: T): Result<T> {
  return { ok: true, value };
}

/** A result that failed, such as `refuse('illegal-move', 'b2 is taken by X.')`. */
export function refuse(code: string, message: string): Refused {
  return { ok: false, error: { code, message } };
}

/** The value of a result that is known to be good. Otherwise it throws, with the refusal as the `cause`. */
export function unwrap<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(result.error.message, { cause: result.error });
  return result.value;
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
