import type { HoldReason, Job } from '#surehook/domain';
import { isSuperseded, PROOF, retryAfterUntil, termsOf } from '#surehook/ledger';
import { rowSet } from '#surehook/postgres';
import type { AskedWait, Position } from './backlog';

/** A row `b` as a `Job`. */
export const JOB = `b.endpoint, b.stream, b.sequence, b.run, b.attempt, b.client_errors, b.traceparent, b.batch,
             (date_part('epoch', b.run_started_at) * 1000)::bigint AS run_started_at`;

/** Lets a statement use the index `backlog_by_age`. */
const BY_AGE = `run_started_at > '-infinity'`;

// An endpoint's count in `holds` changes in the same statement as its rows, so it stays exact when one is repeated.

export const PARKED_JOBS = rowSet<Job & { waiting_on: HoldReason }>({
  ...PROOF,
  attempt: 'int',
  client_errors: 'int',
  traceparent: 'text',
  test: 'bool',
  batch: 'text',
  waiting_on: 'text',
});

export const PARK = {
  name: 'park_jobs',
  text: `
    WITH given AS (SELECT * FROM ${PARKED_JOBS.as('j')}), parked AS (
      INSERT INTO surehook_delivery.backlog
        (endpoint, stream, sequence, run, attempt, client_errors, traceparent, run_started_at, test, batch, tried)
      SELECT endpoint, stream, sequence, run, attempt, client_errors, traceparent, run_started_at, test, batch, attempt > 1
      FROM given ON CONFLICT DO NOTHING RETURNING endpoint
    )
    INSERT INTO surehook_delivery.holds AS h (endpoint, backlog, waiting_on)
    SELECT endpoint, sum(count), min(waiting_on)
    FROM (SELECT endpoint, 1 AS count, NULL AS waiting_on FROM parked UNION ALL SELECT endpoint, 0, waiting_on FROM given) t
    GROUP BY endpoint ORDER BY endpoint
    ON CONFLICT (endpoint) DO UPDATE SET backlog = h.backlog + excluded.backlog, waiting_on = excluded.waiting_on`,
};

export const REMOVED_JOBS = rowSet<Job>({ ...PROOF, attempt: 'int' });

/** Removes each job's row, and those of its delivery's superseded runs. A stale job removes no other job's row. */
// The times are subtracted, since an `=` would let Postgres find the row through `backlog_by_age`.
export const REMOVE = {
  name: 'remove_jobs',
  text: `
    WITH removed AS (
      DELETE FROM surehook_delivery.backlog WHERE ctid = ANY(ARRAY(
        SELECT b.ctid FROM ${REMOVED_JOBS.as('j')},
        LATERAL (SELECT ctid FROM surehook_delivery.backlog
                 WHERE endpoint = j.endpoint AND tried = (j.attempt > 1) AND sequence = j.sequence
                   AND run = j.run AND attempt <= j.attempt AND run_started_at - j.run_started_at = '0'
                 UNION ALL
                 SELECT ctid FROM surehook_delivery.backlog earlier
                 WHERE j.run > 1 AND endpoint = j.endpoint AND tried IN (false, true) AND sequence = j.sequence
                   AND run < j.run AND ${isSuperseded('earlier', 'earlier.run')} OFFSET 0) b))
      RETURNING endpoint
    )
    UPDATE surehook_delivery.holds h SET backlog = backlog - cardinality(array_positions(r.endpoints, h.endpoint))
    FROM (SELECT array_agg(endpoint) AS endpoints FROM removed) r
    WHERE h.endpoint = ANY(ARRAY(SELECT endpoint FROM removed))`,
};

export const HOLDS = rowSet<{ endpoint: number; waiting_on: HoldReason }>({ endpoint: 'int', waiting_on: 'text' });

export const HOLD = {
  name: 'hold_endpoints',
  text: `
    INSERT INTO surehook_delivery.holds (endpoint, waiting_on)
    SELECT endpoint, max(waiting_on) FROM ${HOLDS.as('t')} GROUP BY endpoint ORDER BY endpoint
    ON CONFLICT (endpoint) DO UPDATE SET waiting_on = excluded.waiting_on`,
};

export const ASKED_WAITS = rowSet<AskedWait>({
  endpoint: 'int',
  endpoint_id: 'text',
  url: 'text',
  asked_at: 'time',
  until: 'time',
});

/** The view `surehook.retry_afters` says which of these still hold. */
export const RETRY_AFTER = {
  name: 'store_retry_afters',
  text: `
    WITH given AS (SELECT * FROM ${ASKED_WAITS.as('t')}), stored AS (
      INSERT INTO surehook_delivery.retry_afters (${ASKED_WAITS.names})
      SELECT ${ASKED_WAITS.names} FROM given ON CONFLICT DO NOTHING
    )
    INSERT INTO surehook_delivery.holds AS h (endpoint, waiting_on, retry_after_until)
    SELECT endpoint, 'retry_after', max(until) FROM given GROUP BY endpoint ORDER BY endpoint
    ON CONFLICT (endpoint) DO UPDATE
    SET waiting_on = excluded.waiting_on, retry_after_until = greatest(h.retry_after_until, excluded.retry_after_until)`,
};

export const PAGES = rowSet<Position & { endpoint: number; size: number }>({
  endpoint: 'int',
  size: 'int',
  newest: 'float8',
  sequence: 'bigint',
  run: 'int',
  attempt: 'int',
});

// A lap takes only what was there when it began, so that it ends even while new rows keep coming.
export const READ_PAGES = {
  name: 'read_backlog',
  text: `
    SELECT c.place AS page, lap.newest, ${JOB}
    FROM ${PAGES.as('c')},
    LATERAL (SELECT coalesce(c.newest, (SELECT date_part('epoch', max(run_started_at)) + 0.001
                                        FROM surehook_delivery.backlog
                                        WHERE endpoint = c.endpoint AND ${BY_AGE})) AS newest OFFSET 0) lap,
    LATERAL (SELECT * FROM surehook_delivery.backlog
             WHERE endpoint = c.endpoint AND (tried, sequence, run, attempt) > (c.attempt > 1, c.sequence, c.run, c.attempt)
               AND date_part('epoch', run_started_at) <= lap.newest AND NOT test
             ORDER BY tried, sequence, run, attempt LIMIT c.size) b
    ORDER BY c.place, b.tried, b.sequence, b.run, b.attempt`,
};

export const READ_TEST_PAGES = {
  name: 'read_parked_tests',
  text: `
    SELECT c.place AS page, c.newest, b.test, ${JOB}
    FROM ${PAGES.as('c')},
    LATERAL (SELECT * FROM surehook_delivery.backlog
             WHERE test AND endpoint = c.endpoint AND (sequence, run) > (c.sequence, c.run)
             ORDER BY sequence, run LIMIT c.size) b
    ORDER BY c.place, b.sequence, b.run`,
};

// The endpoint is compared by subtraction, since an `=` would let Postgres read its whole backlog through the key.
export const READ_BATCH = `SELECT ${JOB} FROM surehook_delivery.backlog b WHERE b.batch = $2 AND b.endpoint - $1 = 0`;

export const READ_EXPIRED = `
  SELECT ${JOB} FROM surehook_delivery.backlog b
  WHERE b.endpoint = $1 AND ${BY_AGE} AND b.run_started_at <= $2 ORDER BY b.run_started_at LIMIT $3`;

// Comparing `xmin` spares a hold that is written to while this statement runs.
export const SWEEP = {
  name: 'sweep_holds',
  text: `
    WITH owned AS (SELECT *, xmin AS written_by FROM surehook_delivery.holds WHERE endpoint % $1 = ANY($2)),
    lapsed AS (
      SELECT endpoint, written_by FROM owned
      WHERE backlog = 0 AND (${retryAfterUntil('owned.endpoint')} > now()) IS NOT TRUE
    ), forgotten AS (
      DELETE FROM surehook_delivery.holds
      WHERE endpoint = ANY(ARRAY(SELECT endpoint FROM lapsed)) AND (xmin IN (SELECT written_by FROM lapsed)) IS TRUE
      RETURNING endpoint
    ), run_out AS (
      DELETE FROM surehook_delivery.retry_afters
      WHERE endpoint % $1 = ANY($2) AND (until <= now() OR endpoint IN (SELECT endpoint FROM forgotten))
    )
    SELECT h.endpoint, h.backlog, h.waiting_on, terms.*,
           (SELECT min(run_started_at) FROM surehook_delivery.backlog b WHERE b.endpoint = h.endpoint AND ${BY_AGE}) AS oldest,
           (SELECT min(sequence) FROM surehook_delivery.backlog b WHERE b.endpoint = h.endpoint AND test) IS NOT NULL AS has_tests
    FROM owned h, LATERAL ${termsOf('h.endpoint')} terms
    WHERE h.backlog > 0`,
};
