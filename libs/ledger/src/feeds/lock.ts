import type { Sql, Statement } from '#surehook/postgres';
import { ERASED_TENANTS, generationOf } from '../tenants';

// Ingest's statements on `streams`, the table of feeds. Each takes the feed of the tenant's present generation.

export type Locking = 'skip' | 'wait';

export interface FeedRow {
  stream: number;
  tenant_id: string;
  last_sequence: number;
  routing_version: number;
  accepted_at: number;
  /** The tenant's own limit. */
  events_per_second: number | null;
  /** What counted against its rate at `rate_counted_ms`. */
  rate_used: number | null;
  rate_counted_ms: number | null;
  /** Unlike `accepted_at`, it follows a clock that steps back. */
  clock_ms: number;
}

// The clock is read after the lock, so that times agree with sequences; `now()` is the transaction's start.
const lockStatement = (locking: Locking): Statement => ({
  name: `lock_feeds_${locking}`,
  text: `
    WITH locked AS MATERIALIZED (
      SELECT s.stream, s.tenant_id, s.last_sequence, s.last_accepted_at, coalesce(v.routing_version, 0) AS routing_version,
             v.events_per_second, s.rate_used, s.rate_counted_ms
      FROM surehook_ingest.streams s LEFT JOIN surehook.tenant_versions v USING (tenant_id)
      WHERE s.tenant_id = ANY($1) AND s.generation = coalesce(v.generation, 0)
      ORDER BY s.stream FOR NO KEY UPDATE OF s ${locking === 'skip' ? 'SKIP LOCKED' : ''}
    )
    SELECT stream, tenant_id, last_sequence, routing_version, events_per_second, rate_used, rate_counted_ms,
           (date_part('epoch', clock_timestamp()) * 1000)::bigint AS clock_ms,
           (date_part('epoch', greatest(clock_timestamp(), last_accepted_at)) * 1000)::bigint AS accepted_at
    FROM locked`,
});
const LOCK_FEEDS = { skip: lockStatement('skip'), wait: lockStatement('wait') };

// Looking first keeps this from waiting on a feed that another copy is writing to.
const CREATE_FEEDS = `
  INSERT INTO surehook_ingest.streams (tenant_id, generation)
  SELECT tenant_id, ${generationOf('wanted.tenant_id')} FROM unnest($1::text[]) AS wanted (tenant_id)
  WHERE NOT EXISTS (SELECT FROM surehook.streams s WHERE s.tenant_id = wanted.tenant_id)
  ORDER BY tenant_id ON CONFLICT DO NOTHING`;

const LOCK_ERASED_FEED = `
  SELECT s.stream FROM surehook_ingest.streams s JOIN ${ERASED_TENANTS} erased USING (tenant_id)
  WHERE s.generation < erased.generation LIMIT 1 FOR UPDATE OF s SKIP LOCKED`;

export async function createFeeds(sql: Sql, tenantIds: string[]): Promise<void> {
  await sql.query(CREATE_FEEDS, [[...new Set(tenantIds)]]);
}

/** Leaves out the tenants that have no feed yet, and with `skip` those whose feed another transaction holds. */
export function lockFeeds(sql: Sql, tenantIds: string[], locking: Locking): Promise<FeedRow[]> {
  return sql.query<FeedRow>(LOCK_FEEDS[locking], [tenantIds]);
}

/** The number of one feed whose tenant has been erased, if there is any. */
export async function lockErasedFeed(sql: Sql): Promise<number | undefined> {
  return (await sql.query<{ stream: number }>(LOCK_ERASED_FEED))[0]?.stream;
}
