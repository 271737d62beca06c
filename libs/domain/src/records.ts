import type { DeliveryKey } from './delivery-id';

// These shapes are what Kafka stores, as JSON. Times are milliseconds since 1970.

export const FORMAT_VERSION = 1;

/** One attempt that is to be made: a record of `deliveries`, or a row of the backlog. */
export interface Job extends DeliveryKey {
  /** The internal number of the tenant's feed. */
  stream: number;
  /** 1 for the event's own delivery; each replay or cancellation starts the next. */
  run: number;
  /** From 1 in each run. */
  attempt: number;
  /** The 4xx answers of this run so far. */
  client_errors: number;
  /** The event's acceptance in run 1, and after that the replay item's creation. It proves which rows the numbers mean. */
  run_started_at: number;
  traceparent: string;
  /** The run does nothing but end the delivery as cancelled. */
  cancel?: true;
  /** A test event: tried once, whatever state its endpoint is in, and never held against it. */
  test?: true;
}

/** A record of a retry tier. */
export interface WaitingRetry {
  job: Job;
  failed_at: number;
  due_at: number;
  /** When it has served this tier's delay. */
  leaves_at: number;
}

export const DEAD_REASONS = ['exhausted', 'client_error', 'expired', 'endpoint_disabled'] as const;
export type DeadReason = (typeof DEAD_REASONS)[number];

export type Verdict =
  | { kind: 'retry'; delay_ms: number; retry_after_ms: number; expires_at: number; client_errors: number }
  | { kind: 'give_up'; reason: DeadReason };

/** What the delivery log shows of an attempt. Its texts hold no NUL, which Postgres cannot store. */
export interface AttemptReport {
  started_at: number;
  duration_ms: number;
  /** With no credentials. */
  url: string;
  status_code: number | null;
  /** In plain words; null after a success. */
  error: string | null;
  response_body: string | null;
}

interface FactOf<Kind extends string> {
  kind: Kind;
  /** Its `traceparent` is that of the span that made the fact. */
  job: Job;
  at: number;
}

export type AttemptSucceeded = FactOf<'attempt_succeeded'> & { report: AttemptReport };
export type AttemptFailed = FactOf<'attempt_failed'> & { report: AttemptReport; verdict: Verdict };
export type GivenUp = FactOf<'given_up'> & { reason: DeadReason };
export type Cancelled = FactOf<'cancelled'>;

/** A record of `facts`. Any may come twice, and late. */
export type Fact = AttemptSucceeded | AttemptFailed | GivenUp | Cancelled;

/** Why the fact ends its run as a dead letter, if it does. */
export function deadReasonOf(fact: Fact): DeadReason | undefined {
  if (fact.kind === 'given_up') return fact.reason;
  return fact.kind === 'attempt_failed' && fact.verdict.kind === 'give_up' ? fact.verdict.reason : undefined;
}

export function encodeRecord(record: Job | WaitingRetry | Fact): string {
  return `{"v":${FORMAT_VERSION},${JSON.stringify(record).slice(1)}`;
}

export class UnreadableRecord extends Error {}

/** Throws on a later release's format, so that the record waits for the upgrade and is not skipped. */
export function decodeRecord<T extends Job | WaitingRetry | Fact>(bytes: Buffer | null): T {
  let parsed: { v?: unknown } | null;
  try {
    parsed = JSON.parse(String(bytes));
  } catch {
    parsed = null;
  }
  if (typeof parsed?.v !== 'number') throw new UnreadableRecord('the record was not written by Surehook');
  const { v } = parsed;
  if (v !== FORMAT_VERSION) throw new Error(`the record has format ${v}, which needs a later release of Surehook`);
  // Cheaper than a copy without it, and just as absent when the record is encoded again.
  parsed.v = undefined;
  return parsed as T;
}

/** The numbers of an attempt. They seed its jitter and are stored with its endpoint's health, so the form cannot change. */
export function attemptKey({ endpoint, sequence, run, attempt }: Job): string {
  return `${endpoint}.${sequence}.${run}.${attempt}`;
}

/** Equal for two records of the same job, but not for a stale one whose numbers Postgres has given out again. */
export function jobKey(job: Job): string {
  return `${attemptKey(job)}.${job.run_started_at}`;
}

export function traceIdOf(traceparent: string): string {
  return traceparent.slice(3, 35);
}
