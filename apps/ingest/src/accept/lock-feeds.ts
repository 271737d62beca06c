import type { Sql, Statement } from '#surehook/postgres';
import { LRUCache } from 'lru-cache';
import type { LockedFeed, Subscriber } from './number-events';

export type Locking = 'skip' | 'wait';

// The clock is read after the lock, so that times agree with sequences; `now()` is the transaction's start.
const lockFeeds = (locking: Locking): Statement => ({
  name: `lock_streams_${locking}`,
  text: `
    WITH locked AS MATERIALIZED (
      SELECT s.stream, s.tenant_id, s.last_sequence, s.last_accepted_at, coalesce(v.routing_version, 0) AS routing_version
      FROM surehook_ingest.streams s LEFT JOIN surehook.tenant_versions v USING (tenant_id)
      WHERE s.tenant_id = ANY($1) AND s.generation = coalesce(v.generation, 0)
      ORDER BY s.stream FOR NO KEY UPDATE OF s ${locking === 'skip' ? 'SKIP LOCKED' : ''}
    )
    SELECT stream, tenant_id, last_sequence, routing_version,
           (date_part('epoch', greatest(clock_timestamp(), last_accepted_at)) * 1000)::bigint AS accepted_at
    FROM locked`,
});
const LOCK_FEEDS = { skip: lockFeeds('skip'), wait: lockFeeds('wait') };

const LOAD_ROUTES = {
  name: 'load_routes',
  text: `SELECT tenant_id, endpoint, event_types, api_versions FROM surehook.endpoints
         WHERE tenant_id = ANY($1) AND deleted_at IS NULL ORDER BY endpoint`,
};

// Looking first keeps this from waiting on a stream that another copy is writing to.
const CREATE_FEEDS = `
  INSERT INTO surehook_ingest.streams (tenant_id, generation)
  SELECT tenant_id, coalesce(v.generation, 0)
  FROM unnest($1::text[]) AS wanted (tenant_id) LEFT JOIN surehook.tenant_versions v USING (tenant_id)
  WHERE NOT EXISTS (SELECT FROM surehook.streams s WHERE s.tenant_id = wanted.tenant_id)
  ORDER BY tenant_id ON CONFLICT DO NOTHING`;

interface FeedRow {
  stream: number;
  tenant_id: string;
  last_sequence: number;
  routing_version: number;
  accepted_at: number;
}

export async function createFeeds(sql: Sql, tenantIds: string[]): Promise<void> {
  await sql.query(CREATE_FEEDS, [[...new Set(tenantIds)]]);
}

/** Locks tenants' feeds and gives each with its current routes. */
export class FeedLocker {
  /** By tenant: after a failover, the number of a feed may belong to another. */
  private readonly routes = new LRUCache<string, { version: number; routes: Subscriber[] }>({
    maxSize: 200_000,
    sizeCalculation: ({ routes }) => routes.length + 1,
  });

  /** A tenant that has no stream yet, or whose stream was skipped, is absent from the result. */
  async lock(sql: Sql, tenantIds: string[], locking: Locking): Promise<Map<string, LockedFeed>> {
    const feeds = new Map<string, LockedFeed>();
    const stale: FeedRow[] = [];
    for (const locked of await sql.query<FeedRow>(LOCK_FEEDS[locking], [tenantIds])) {
      const { stream, last_sequence: lastSequence } = locked;
      const cached = this.routes.get(locked.tenant_id);
      const routes = cached?.version === locked.routing_version ? cached.routes : undefined;
      if (!routes) stale.push(locked);
      const acceptedAt = new Date(locked.accepted_at);
      feeds.set(locked.tenant_id, { stream, lastSequence, acceptedAt, routes: routes ?? [], known: new Map() });
    }
    if (stale.length === 0) return feeds;

    const rows = await sql.query<Subscriber & { tenant_id: string }>(LOAD_ROUTES, [stale.map((row) => row.tenant_id)]);
    for (const { tenant_id, ...route } of rows) feeds.get(tenant_id)!.routes.push(route);
    for (const { tenant_id, routing_version: version } of stale) {
      this.routes.set(tenant_id, { version, routes: feeds.get(tenant_id)!.routes });
    }
    return feeds;
  }
}
