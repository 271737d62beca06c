/** What came of sending, in the words that every destination shares. Retries, the breaker and health read only this. */
export type OutcomeKind =
  /** The receiver has the message. */
  | 'ok'
  /** It did not take this message, and may well take the next. */
  | 'rejected'
  /** It can take nothing now. */
  | 'unavailable'
  /** The same, and it asks for longer waits. */
  | 'slow_down'
  /** It wants nothing ever again, so its endpoint is disabled. */
  | 'gone';

export interface Judgement {
  kind: OutcomeKind;
  /** For a rejection that waiting is unlikely to mend, or cannot. Without it, the whole schedule is used. */
  retries?: 'few' | 'none';
}

/** What an HTTP status means, when a webhook's receiver gives it. */
export function judgeStatus(status: number): Judgement {
  if (status < 300) return { kind: 'ok' };
  if (status === 410) return { kind: 'gone' };
  if (status === 429 || status === 503) return { kind: 'slow_down' };
  if (status === 502 || status === 504) return { kind: 'unavailable' };
  return status >= 400 && status < 500 ? { kind: 'rejected', retries: 'few' } : { kind: 'rejected' };
}
