import { z } from 'zod';
import { BATCH_ID } from './batch';
import { DEAD_REASONS, type Fact, type Job, type WaitingRetry } from './records';

// Anyone who may write to a topic can write `"v":1`. So a record is believed only if every value fits the column or the
// timer that it ends up in: one that did not would fail its whole batch, again and again.

/** Leaves room to count on from it in a Postgres `integer`. */
const count = z.int().min(0).max(2e9);
const time = z.number().min(0).max(Date.UTC(9999, 0));
const text = z.string().refine((value) => !value.includes('\0'), 'holds a NUL');
const flag = z.boolean().nullish();
const reason = z.enum(DEAD_REASONS);

const job = z.object({
  endpoint: z.int32().min(0),
  stream: z.int32().min(0),
  sequence: z.int().min(0),
  run: count,
  attempt: count,
  client_errors: count,
  run_started_at: time,
  traceparent: text,
  cancel: flag,
  test: flag,
  batch: z.string().regex(BATCH_ID).nullish(),
});

const report = z.object({
  started_at: time,
  duration_ms: z.number().min(0).max(2e9),
  url: text,
  status_code: count.nullish(),
  error: text.nullish(),
  response_body: text.nullish(),
});

const verdict = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('retry'), delay_ms: time, retry_after_ms: time, expires_at: time, client_errors: count }),
  z.object({ kind: z.literal('give_up'), reason }),
]);

const FACTS = {
  attempt_succeeded: z.object({ kind: z.literal('attempt_succeeded'), job, at: time, report }),
  attempt_failed: z.object({ kind: z.literal('attempt_failed'), job, at: time, report, verdict }),
  given_up: z.object({ kind: z.literal('given_up'), job, at: time, reason }),
  cancelled: z.object({ kind: z.literal('cancelled'), job, at: time }),
} satisfies Record<Fact['kind'], z.ZodObject>;

// Compiled, since every record is checked.
const SHAPES = {
  job: z.compile(job),
  retry: z.compile(z.object({ job, failed_at: time, due_at: time, leaves_at: time })),
  fact: z.compile(z.discriminatedUnion('kind', Object.values(FACTS) as [(typeof FACTS)[Fact['kind']]])),
};

/** What each of Surehook's inner topics holds. */
export interface RecordKinds {
  job: Job;
  retry: WaitingRetry;
  fact: Fact;
}

/** What is wrong with a decoded record, if anything is. Fields that it does not know are left alone. */
export function flawOf(kind: keyof RecordKinds, record: unknown): string | undefined {
  const issue = SHAPES[kind].safeParse(record).error?.issues[0];
  return issue && `${issue.path.join('.')}: ${issue.message}`;
}
