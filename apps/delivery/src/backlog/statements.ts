const JOB = `b.endpoint, b.stream, b.sequence, b.run, b.attempt, b.client_errors, b.traceparent,
             (date_part('epoch', b.run_started_at) * 1000)::bigint AS run_started_at`;

/** Lets a statement use the index `backlog_by_age`. */
const BY_AGE = `run_started_at > '-infinity'`;

// An endpoint's count in `holds` changes in the same statement as its rows, so it stays exact when one is repeated.

export const PARK = {
  name: 'park_jobs',
  text: `
    WITH given AS (
      SELECT * FROM unnest($1::int[], $2::int[], $3::bigint[], $4::int[], $5::int[], $6::int[], $7::text[],
                           $8::float8[], $9::text[])
        AS t (endpoint, stream, sequence, run, attempt, client_errors, traceparent, run_started_at, waiting_on)
    ), parked AS (
      INSERT INTO surehook_delivery.backlog
        (endpoint, stream, sequence, run, attempt, client_errors, traceparent, run_started_at, tried)
      SELECT endpoint, stream, sequence, run, attempt, client_errors, traceparent,
             to_timestamp(run_started_at / 1000), attempt > 1
      FROM given ON CONFLICT DO NOTHING RETURNING endpoint
    )
    INSERT INTO surehook_delivery.holds AS h (endpoint, backlog, waiting_on)
    SELECT endpoint, sum(count), min(waiting_on)
    FROM (SELECT endpoint, 1 AS count, NULL AS waiting_on FROM parked UNION ALL SELECT endpoint, 0, waiting_on FROM given) t
    GROUP BY endpoint ORDER BY endpoint
    ON CONFLICT (endpoint) DO UPDATE SET backlog = h.backlog + excluded.backlog, waiting_on = excluded.waiting_on`,
};

/** Removes each job's row, and those of its delivery's earlier runs. */
export const REMOVE = {
  name: 'remove_jobs',
  text: `
    WITH removed AS (
      DELETE FROM surehook_delivery.backlog WHERE ctid = ANY(ARRAY(
        SELECT b.ctid FROM unnest($1::int[], $2::bigint[], $3::int[], $4::int[]) AS j (endpoint, sequence, run, attempt),
        LATERAL (SELECT ctid FROM surehook_delivery.backlog
                 WHERE endpoint = j.endpoint AND tried = (j.attempt > 1) AND sequence = j.sequence
                   AND (run, attempt) <= (j.run, j.attempt)
                 UNION ALL
                 SELECT ctid FROM surehook_delivery.backlog
                 WHERE j.run > 1 AND endpoint = j.endpoint AND tried = (j.attempt = 1) AND sequence = j.sequence
                   AND run < j.run OFFSET 0) b))
      RETURNING endpoint
    )
    UPDATE surehook_delivery.holds h SET backlog = backlog - cardinality(array_positions(r.endpoints, h.endpoint))
    FROM (SELECT array_agg(endpoint) AS endpoints FROM removed) r
    WHERE h.endpoint = ANY(ARRAY(SELECT endpoint FROM removed))`,
};

export const HOLD = {
  name: 'hold_endpoints',
  text: `
    INSERT INTO surehook_delivery.holds AS h (endpoint, waiting_on, retry_after_until)
    SELECT endpoint, max(waiting_on), to_timestamp(max(until) / 1000)
    FROM unnest($1::int[], $2::text[], $3::float8[]) AS t (endpoint, waiting_on, until) GROUP BY endpoint ORDER BY endpoint
    ON CONFLICT (endpoint) DO UPDATE
    SET waiting_on = excluded.waiting_on, retry_after_until = greatest(h.retry_after_until, excluded.retry_after_until)`,
};

// A lap takes only what was there when it began, so that it ends even while new rows keep coming.
export const READ_PAGES = {
  name: 'read_backlog',
  text: `
    SELECT c.page::int, lap.newest, ${JOB}
    FROM unnest($1::int[], $2::int[], $3::float8[], $4::bigint[], $5::int[], $6::int[])
      WITH ORDINALITY AS c (endpoint, size, newest, sequence, run, attempt, page),
    LATERAL (SELECT coalesce(c.newest, (SELECT date_part('epoch', max(run_started_at)) + 0.001
                                        FROM surehook_delivery.backlog
                                        WHERE endpoint = c.endpoint AND ${BY_AGE})) AS newest OFFSET 0) lap,
    LATERAL (SELECT * FROM surehook_delivery.backlog
             WHERE endpoint = c.endpoint AND (tried, sequence, run, attempt) > (c.attempt > 1, c.sequence, c.run, c.attempt)
               AND date_part('epoch', run_started_at) <= lap.newest
             ORDER BY tried, sequence, run, attempt LIMIT c.size) b
    ORDER BY c.page, b.tried, b.sequence, b.run, b.attempt`,
};

export const READ_EXPIRED = `
  SELECT ${JOB} FROM surehook_delivery.backlog b
  WHERE b.endpoint = $1 AND ${BY_AGE} AND b.run_started_at <= $2 ORDER BY b.run_started_at LIMIT $3`;

export const SWEEP = {
  name: 'sweep_holds',
  text: `
    WITH owned AS (SELECT * FROM surehook_delivery.holds WHERE endpoint % $1 = ANY($2)),
    lapsed AS (
      DELETE FROM surehook_delivery.holds
      WHERE endpoint = ANY(ARRAY(SELECT endpoint FROM owned WHERE backlog = 0))
        AND backlog = 0 AND (retry_after_until > now()) IS NOT TRUE
    )
    SELECT h.*, coalesce(p.version, 0) AS version,
           CASE WHEN p.endpoint IS NULL OR p.deleted_at IS NOT NULL THEN 'deleted' ELSE p.status END AS status,
           (SELECT min(run_started_at) FROM surehook_delivery.backlog b WHERE b.endpoint = h.endpoint AND ${BY_AGE}) AS oldest
    FROM owned h LEFT JOIN LATERAL (SELECT * FROM surehook.endpoints WHERE endpoint = h.endpoint LIMIT 1) p ON true
    WHERE h.backlog > 0`,
};
