import type { Fact } from '#surehook/domain';
import { columns, type Sql } from '#surehook/postgres';
import { addToStats, histogramOf } from '../stats/histogram';
import { fold, PRECEDENCE } from './fold';
import { ofStoredEvents } from './of-stored-events';

const precedence = (status: string): string => `array_position('{${PRECEDENCE}}', ${status})`;

// The upsert's condition is the order of `fold`, between batches. Only attempts that are new reach the stats.
const PROJECT = {
  name: 'project_facts',
  text: `
    WITH folded AS (
      INSERT INTO surehook_history.deliveries AS d
        (endpoint, sequence, stream, run, attempt, status, reason, next_attempt_at, updated_at)
      SELECT endpoint, sequence, stream, run, attempt, status, reason, to_timestamp(due / 1000), to_timestamp(at / 1000)
      FROM unnest($1::integer[], $2::bigint[], $3::integer[], $4::integer[], $5::integer[], $6::text[], $7::text[],
                  $8::float8[], $9::float8[]) AS f(endpoint, sequence, stream, run, attempt, status, reason, due, at)
      ON CONFLICT (endpoint, sequence) DO UPDATE
      SET run = excluded.run, attempt = excluded.attempt, status = excluded.status, reason = excluded.reason,
          next_attempt_at = excluded.next_attempt_at, updated_at = excluded.updated_at
      WHERE (excluded.run, ${precedence('excluded.status')}, excluded.attempt, d.updated_at)
         >= (d.run, ${precedence('d.status')}, d.attempt, excluded.updated_at)
    ), logged AS (
      INSERT INTO surehook_history.attempts
        (endpoint, sequence, run, attempt, test, traceparent, started_at, duration_ms, url, status_code, error, response_body)
      SELECT endpoint, sequence, run, attempt, test, traceparent, to_timestamp(at / 1000), ms, url, code, error, body
      FROM unnest($10::integer[], $11::bigint[], $12::integer[], $13::integer[], $14::boolean[], $15::text[],
                  $16::float8[], $17::float8[], $18::text[], $19::integer[], $20::text[], $21::text[])
        AS a(endpoint, sequence, run, attempt, test, traceparent, at, ms, url, code, error, body)
      ORDER BY endpoint, sequence, run, attempt, at
      ON CONFLICT DO NOTHING
      RETURNING endpoint, started_at, duration_ms, error, test
    )
    ${addToStats(histogramOf('logged'))}`,
};

/** Writes a batch of facts into the delivery log and the stats. Any of them may have been written before. */
export async function projectFacts(sql: Sql, batch: Fact[]): Promise<void> {
  const facts = await ofStoredEvents(sql, batch);
  if (facts.length === 0) return;
  const attempts = facts.filter((fact) => 'report' in fact);
  const jobs = attempts.map(({ job }) => job);
  const reports = attempts.map(({ report }) => report);
  await sql.query(PROJECT, [
    ...columns(
      fold(facts),
      'endpoint',
      'sequence',
      'stream',
      'run',
      'attempt',
      'status',
      'reason',
      'next_attempt_at',
      'updated_at',
    ),
    ...columns(jobs, 'endpoint', 'sequence', 'run', 'attempt', (job) => Number(job.test ?? false), 'traceparent'),
    ...columns(reports, 'started_at', 'duration_ms', 'url', 'status_code', 'error', 'response_body'),
  ]);
}
