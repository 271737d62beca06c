import type { DeliveryKey } from './delivery-id';
import type { Shaping } from './shaping';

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
  /** The `webhook-id` of the batch that it was last sent in. Its retry goes with the same members. */
  batch?: string | null;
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

/** How much of an answer is kept. */
export const EXCERPT_BYTES = 4096;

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
  /** The answer was longer than `response_body`. */
  response_truncated?: true;
  /** Release 0.1.0 recorded none. */
  shaping?: Shaping;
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

/** Whether nothing more is to be done in the fact's run. */
export function endsRun(fact: Fact): boolean {
  return fact.kind !== 'attempt_failed' || fact.verdict.kind === 'give_up';
}

const START = `{"v":${FORMAT_VERSION},`;

export function encodeRecord(record: Job | WaitingRetry | Fact): string {
  return `${START}${JSON.stringify(record).slice(1)}`;
}

export class UnreadableRecord extends Error {}

function parse(bytes: Buffer | null): { v?: unknown } | null {
  try {
    return JSON.parse(String(bytes));
  } catch {
    return null;
  }
}

/** Why a record must wait for an upgrade, if it must. Today's records are not parsed for this. */
export function laterFormat({ value }: { value: Buffer | null }): string | undefined {
  if (value?.toString('latin1', 0, START.length) === START) return undefined;
  const v = parse(value)?.v;
  const isLater = Number.isInteger(v) && (v as number) > FORMAT_VERSION;
  return isLater ? `has format ${v}, which needs a later release of Surehook` : undefined;
}

/** Throws a plain error at a later release's format, which must not be skipped. `flawOf` checks the fields. */
export function decodeRecord<T extends Job | WaitingRetry | Fact>(bytes: Buffer | null): T {
  const parsed = parse(bytes);
  if (parsed?.v !== FORMAT_VERSION) {
    const later = laterFormat({ value: bytes });
    throw later ? new Error(`the record ${later}`) : new UnreadableRecord('the record was not written by Surehook');
  }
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
