import {
  type AttemptFailed,
  type AttemptSucceeded,
  type Job,
  parseRetryAfter,
  type RetryPolicy,
  type Shaping,
  verdict,
} from '#surehook/domain';
import type { Outcome } from '../destinations/destination';

export interface MadeAttempt {
  job: Job;
  url: string;
  shaping?: Shaping;
  startedAt: number;
  endedAt: number;
  outcome: Outcome;
}

/** Turns what came of an attempt into its fact. */
export function factOfAttempt(
  { job, url, shaping, startedAt, endedAt: at, outcome }: MadeAttempt,
  policy: RetryPolicy,
): AttemptSucceeded | AttemptFailed {
  const { kind, retries } = outcome;
  const report = {
    started_at: startedAt,
    duration_ms: Math.max(0, at - startedAt),
    url,
    status_code: outcome.status ?? null,
    error: outcome.error ?? null,
    response_body: outcome.excerpt ?? null,
    response_truncated: outcome.truncated,
    shaping,
  };
  if (kind === 'ok') return { kind: 'attempt_succeeded', job, at, report };
  const retryAfterMs = askedWaitMs(outcome, at);
  return { kind: 'attempt_failed', job, at, report, verdict: verdict({ kind, retries, retryAfterMs }, job, policy) };
}

/** How long the receiver asked to be left alone, if it did. */
export function askedWaitMs(outcome: Outcome, now: number): number | undefined {
  if (outcome.kind !== 'slow_down' || !outcome.retryAfter) return undefined;
  return parseRetryAfter(outcome.retryAfter, now);
}
