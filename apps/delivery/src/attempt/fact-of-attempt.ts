import {
  asksToSlowDown,
  type AttemptFailed,
  type AttemptSucceeded,
  type Job,
  parseRetryAfter,
  type RetryPolicy,
  type Shaping,
  verdict,
} from '#surehook/domain';
import { STATUS_CODES } from 'node:http';
import type { Outcome } from '../destinations/http/outcome';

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
  const answer = outcome.kind === 'answered' ? outcome : undefined;
  const status = answer?.status ?? null;
  const report = {
    started_at: startedAt,
    duration_ms: Math.max(0, at - startedAt),
    url,
    status_code: status,
    error: errorOf(outcome),
    response_body: answer?.excerpt ?? null,
    response_truncated: answer?.truncated,
    shaping,
  };
  if (report.error === null) return { kind: 'attempt_succeeded', job, at, report };
  const retryAfterMs = askedWaitMs(outcome, at);
  return { kind: 'attempt_failed', job, at, report, verdict: verdict({ status, retryAfterMs }, job, policy) };
}

/** How long the receiver asked to be left alone, if it did. */
export function askedWaitMs(outcome: Outcome, now: number): number | undefined {
  if (outcome.kind !== 'answered' || !asksToSlowDown(outcome.status) || !outcome.retryAfter) return undefined;
  return parseRetryAfter(outcome.retryAfter, now);
}

function errorOf(outcome: Outcome): string | null {
  if (outcome.kind === 'unreachable') return outcome.reason;
  const { status, location } = outcome;
  if (status < 300) return null;
  const answered = `Answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status >= 400) return answered;
  return `${answered}, and redirects are not followed. Location: ${location?.slice(0, 2048) ?? 'none'}`;
}
