import type { Outcome } from '../destination';
import { asOwnFailure, unreachable } from '../http/outcome';

const MAX_WORDS = 500;

/** Text that holds a broker's own words, as a fact can store it. Cut as bytes, which leaves no half of a character pair. */
export const storable = (text: string): string =>
  Buffer.from(text).toString('utf8', 0, MAX_WORDS).replaceAll('\0', '\ufffd');

export const failed = (kind: Outcome['kind'], error: string): Outcome => ({ kind, error: storable(error) });

/** Every event would fare the same, so the breaker holds them back and none is given up for it. */
export const loginFailed = (words: string): Outcome => failed('unavailable', `Login failed: ${words}`);

/** For a failure of the connection itself. Throws one that is ours. */
export function connectionFailed(error: Error): Outcome {
  const own = asOwnFailure(error);
  if (own) throw own;
  const outcome = unreachable(error);
  return { ...outcome, error: storable(outcome.error!) };
}
