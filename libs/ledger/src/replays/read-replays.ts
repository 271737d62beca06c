import type { EndpointStatus } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import type { Scope } from '../endpoints';
import type { Count } from './count-selected';
import type { Selection } from './selection';

// Recovery's reads of its bulk replays, each beside its endpoint.

const REPLAYS = 'surehook_recovery.replays r JOIN surehook.endpoints p USING (endpoint)';

const INCLUDE = `CASE WHEN r.with_retries THEN 'failed' ELSE coalesce(r.include_only, r.include) END AS include`;

const IS_COUNTING = `r.status = 'running' AND r.counted_through IS NOT NULL AND r.fed_through < r.last_sequence`;

export interface ReplayProgress {
  /** Runs that it has started. */
  fed: number;
  /** Those of them that the delivery log has heard of. */
  tried: number;
  succeeded: number;
  failed: number;
  /** How many more than the minimum it may have waiting for a first attempt. */
  allowance: number;
}

export interface RunningReplay extends Selection, Count, ReplayProgress {
  id: string;
  /** While set, it waits for the delivery log to show all that had happened by then. As text, which keeps microseconds. */
  catch_up_to: string | null;
  feed_end: number;
  endpoint_status: EndpointStatus | 'deleted';
  max_concurrency: number;
  rate_limit: number | null;
}

const RUNNING = `
  SELECT r.id, endpoint, stream, ${INCLUDE}, r.type, r.channel, r.event_id, r.since, r.fed_through, r.last_sequence, r.created_at, r.catch_up_to::text,
    r.total, r.counted_through, r.fed, r.tried, r.succeeded, r.failed, r.allowance, coalesce(s.last_sequence, 0) AS feed_end,
    CASE WHEN p.deleted_at IS NULL THEN p.status ELSE 'deleted' END AS endpoint_status,
    p.event_types, p.api_versions, p.channels, p.filter, p.max_concurrency, p.rate_limit
  FROM ${REPLAYS} LEFT JOIN surehook.streams s USING (stream) WHERE r.status = 'running'`;

/** Each endpoint's oldest first. */
export function runningReplays(sql: Sql, only?: 'counting'): Promise<RunningReplay[]> {
  return sql.query(`${RUNNING} AND ${only ? IS_COUNTING : 'true'} ORDER BY endpoint, r.id`);
}

/** Locks it until the transaction ends. Gives nothing if another copy has it, or it is no longer running. */
export async function claimReplay(sql: Sql, id: string): Promise<RunningReplay | undefined> {
  return (await sql.query<RunningReplay>(`${RUNNING} AND r.id = $1 FOR UPDATE OF r SKIP LOCKED`, [id]))[0];
}

/** Newest first, with the fields of the API's `Replay`. */
export function findReplays<Replay>(
  sql: Sql,
  { tenantId, endpoint, id, status, before }: Scope & { id?: string; status?: string; before?: string },
  count: number,
): Promise<Replay[]> {
  return sql.query<Replay>(
    `SELECT r.id, p.tenant_id, p.id AS endpoint_id, ${INCLUDE}, r.type, r.channel, r.event_id, r.since, r.until, false AS dry_run, r.status,
       r.total, ${IS_COUNTING} AS counting, r.succeeded, r.failed, r.created_at, r.finished_at
     FROM ${REPLAYS}
     WHERE ($1::text IS NULL OR p.tenant_id = $1) AND ($2::int IS NULL OR r.endpoint = $2) AND ($3::text IS NULL OR r.id = $3)
       AND ($4::text IS NULL OR r.status = $4) AND ($5::text IS NULL OR r.id < $5)
     ORDER BY r.id DESC LIMIT $6`,
    [tenantId, endpoint, id, status, before, count],
  );
}
