import { createHash } from 'node:crypto';
import type { Judgement } from './outcome';
import { attemptKey, type AttemptFailed, type DeadReason, type Job, type Verdict } from './records';

export interface RetryPolicy {
  delaysMs: number[];
  clientErrorAttempts: number;
  maxAgeMs: number;
}

export interface Failure extends Judgement {
  retryAfterMs?: number;
}

const JITTER = 0.2;
const MAX_RETRY_AFTER_MS = 8 * 3600_000;

const giveUp = (reason: DeadReason): Verdict => ({ kind: 'give_up', reason });

export function verdict({ kind, retries, retryAfterMs }: Failure, job: Job, policy: RetryPolicy): Verdict {
  if (job.test) return giveUp('exhausted');
  if (kind === 'gone') return giveUp('endpoint_disabled');
  if (retries === 'none') return giveUp('client_error');
  const isClientError = retries === 'few';
  const clientErrors = job.client_errors + Number(isClientError);
  if (isClientError && clientErrors >= policy.clientErrorAttempts) return giveUp('client_error');
  const delayMs = policy.delaysMs[job.attempt - 1];
  if (delayMs === undefined) return giveUp('exhausted');
  return {
    kind: 'retry',
    delay_ms: kind === 'slow_down' && retryAfterMs === undefined ? delayMs * 2 : delayMs,
    retry_after_ms: retryAfterMs ?? 0,
    expires_at: job.run_started_at + policy.maxAgeMs,
    client_errors: clientErrors,
  };
}

/**
 * When the next attempt is due, if there is one. The jitter is seeded by the attempt, so that the scheduler and the
 * delivery log agree. A run that would outlive its maximum age comes back at that age, to be given up.
 */
export function dueAt({ job, at, verdict }: AttemptFailed): number | undefined {
  if (verdict.kind !== 'retry') return undefined;
  // The members of a batch draw alike, so that they come back together.
  const seed = job.batch ? `${job.endpoint}.${job.batch}.${job.attempt}` : attemptKey(job);
  const draw = createHash('sha256').update(seed).digest().readUInt32BE() / 2 ** 32;
  const delayMs = Math.round(verdict.delay_ms * (1 - JITTER + 2 * JITTER * draw));
  return Math.min(at + Math.max(delayMs, verdict.retry_after_ms), verdict.expires_at);
}

/** The wait that a `Retry-After` header asks for, or nothing if it is junk or in the past. */
export function parseRetryAfter(header: string, now: number): number | undefined {
  const text = header.trim();
  // `Date.parse` makes a date of nearly anything, "-1" included, so the text must start as HTTP dates do.
  const isDate = /^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? /.test(text);
  const waitMs = isDate ? Date.parse(text.replace(/( GMT)?$/, ' GMT')) - now : /^\d+$/.test(text) ? +text * 1000 : NaN;
  return waitMs >= 0 ? Math.min(waitMs, MAX_RETRY_AFTER_MS) : undefined;
}
