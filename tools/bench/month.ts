import type { Install } from '#surehook/testing';
import { TYPES } from './traffic';

const PERIODS = 7;
const PERIOD_HOURS = 120;
const QUIET_EVENTS_A_PERIOD = 2;

// The warm-up's events become the first of the month, and the bodies of all the others.
const PREPARE = `
  -- The relay must not read all this, so its slot is made anew.
  SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database();
  DELETE FROM surehook_relay.sources;
  UPDATE surehook_ingest.events SET accepted_at = accepted_at - interval '36 days';
  UPDATE surehook_history.deliveries SET updated_at = updated_at - interval '36 days';
  UPDATE surehook_ingest.streams SET created_at = created_at - interval '36 days';
  CREATE TABLE bench_models AS SELECT row_number() OVER () - 1 AS n, body FROM surehook_ingest.events LIMIT 200;
  CREATE INDEX ON bench_models (n)`;

const quietTenants = (count: number): string => `
  WITH ids AS (SELECT 'quiet-' || n AS id FROM generate_series(1, ${count}) n),
  tenants AS (INSERT INTO surehook_control.tenants (id) SELECT id FROM ids),
  endpoints AS (INSERT INTO surehook_control.endpoints (id, tenant_id, url) SELECT 'ep_' || md5(id), id, 'http://127.0.0.1:9/' FROM ids)
  INSERT INTO surehook_ingest.streams (tenant_id, generation, created_at) SELECT id, 0, now() - interval '36 days' FROM ids`;

const ANSWER = 'started_at, duration_ms, status_code, url';

// Rows are written in the order of time, as traffic leaves them. One delivery in 2,000 of a quiet tenant is dead.
const fillPeriod = (each: number, hoursAgo: number): string => `
  CREATE TEMP TABLE made ON COMMIT DROP AS
    SELECT stream, endpoint, last_sequence + n AS sequence, is_quiet AND (stream * 7 + last_sequence + n) % 2000 = 0 AS is_dead,
           date_trunc('milliseconds', now() - interval '1 hour' * (${hoursAgo} - ${PERIOD_HOURS - 1} * (n - random()) / events)) AS at
    FROM surehook.streams JOIN surehook.endpoints USING (stream, tenant_id),
         LATERAL (SELECT starts_with(tenant_id, 'quiet') AS is_quiet) kind,
         LATERAL (SELECT CASE WHEN is_quiet THEN ${QUIET_EVENTS_A_PERIOD} ELSE ${each} END AS events) share,
         generate_series(1, events) n
    ORDER BY at;
  INSERT INTO surehook_ingest.events (stream, sequence, accepted_at, id, type, api_version, subject, endpoints, traceparent, body, padding)
    SELECT stream, sequence, at, 'evt_' || to_hex((date_part('epoch', at) * 1000)::bigint) || lpad(sequence::text, 15, '0'),
           ('{${TYPES}}'::text[])[sequence % ${TYPES.length} + 1], '1', 'inv_' || sequence % 1000,
           ARRAY[endpoint], repeat('0', 55), (SELECT body FROM bench_models WHERE n = sequence % 200), NULL
    FROM made;
  INSERT INTO surehook_history.deliveries (endpoint, sequence, stream, run, attempt, status, reason, updated_at, ${ANSWER}, trace)
    SELECT endpoint, sequence, stream, 1, 1, CASE WHEN is_dead THEN 'dead' ELSE 'succeeded' END, CASE WHEN is_dead THEN 'exhausted' END,
           made.at, first.*
    FROM made LEFT JOIN LATERAL (SELECT at, 5, 204, 'http://127.0.0.1:9/', decode(repeat('0', 50), 'hex')) first ON NOT is_dead;
  INSERT INTO surehook_history.attempts (endpoint, sequence, run, attempt, ${ANSWER}, error, traceparent, shaping)
    SELECT endpoint, sequence, 1, 1, at, 5, 500, 'http://127.0.0.1:9/', 'Answered 500', repeat('0', 55), '{"payload":"full"}'
    FROM made WHERE is_dead;
  UPDATE surehook_ingest.streams s SET last_sequence = last.sequence, last_accepted_at = last.at
    FROM (SELECT stream, max(sequence) AS sequence, max(at) AS at FROM made GROUP BY 1) last WHERE s.stream = last.stream;
  SELECT surehook_ingest.begin_period(min(period) - 1) FROM surehook.periods;
  UPDATE surehook_ingest.periods SET ended_at = now() - interval '${hoursAgo - PERIOD_HOURS} hours'
    WHERE period = (SELECT min(period) + 1 FROM surehook.periods)`;

const FINISH = `
  INSERT INTO surehook_history.listed_feeds SELECT stream, last_sequence FROM surehook.streams
    ON CONFLICT (stream) DO UPDATE SET listed_through = excluded.listed_through;
  INSERT INTO surehook_recovery.repair_cursors (stream, checked_through) SELECT stream, last_sequence FROM surehook.streams
    ON CONFLICT (stream) DO UPDATE SET checked_through = excluded.checked_through`;

/**
 * Writes the tables of a stopped install as 35 days of traffic would have left them, so its oldest period is due. To
 * publish that many events would take an hour. The rows' bodies are copies, whose ids are not their own.
 */
export async function storeMonth(install: Install, events: number, tenants: number): Promise<void> {
  const [{ busy }] = await install.sql('SELECT count(*)::int AS busy FROM surehook.streams');
  const quiet = Math.max(0, tenants - busy);
  const each = Math.max(1, Math.ceil((events / PERIODS - quiet * QUIET_EVENTS_A_PERIOD) / busy));
  await install.sql(PREPARE);
  await install.sql(quietTenants(quiet));
  for (let left = PERIODS; left > 0; left--) await install.sql(fillPeriod(each, left * PERIOD_HOURS));
  for (const statement of [FINISH, 'VACUUM ANALYZE', 'CHECKPOINT']) await install.sql(statement);
}
