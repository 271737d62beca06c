import { type FeedRow, lockFeeds, type Locking } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import { LRUCache } from 'lru-cache';
import { drained } from './event-rate';
import type { LockedFeed, Subscriber } from './number-events';

const LOAD_ROUTES = {
  name: 'load_routes',
  text: `SELECT tenant_id, endpoint, id, event_types, api_versions, channels, filter FROM surehook.endpoints
         WHERE tenant_id = ANY($1) AND deleted_at IS NULL ORDER BY endpoint`,
};

/** A filter's text of this length takes about as much memory as a route. */
const CHARACTERS_A_ROUTE = 200;

/** Locks tenants' feeds and gives each with its current routes. */
export class FeedLocker {
  /** By tenant: after a failover, the number of a feed may belong to another. */
  private readonly routes = new LRUCache<string, { version: number; routes: Subscriber[] }>({
    maxSize: 200_000,
    sizeCalculation: ({ routes }) =>
      routes.reduce((size, { filter }) => size + 1 + Math.ceil((filter?.length ?? 0) / CHARACTERS_A_ROUTE), 1),
  });

  /** `defaultRate` is in events a second, for tenants that have no limit of their own. */
  constructor(private readonly defaultRate?: number) {}

  /** A tenant that has no feed yet, or whose feed was skipped, is absent from the result. */
  async lock(sql: Sql, tenantIds: string[], locking: Locking): Promise<Map<string, LockedFeed>> {
    const feeds = new Map<string, LockedFeed>();
    const stale: FeedRow[] = [];
    for (const locked of await lockFeeds(sql, tenantIds, locking)) {
      const { stream, last_sequence: lastSequence } = locked;
      const cached = this.routes.get(locked.tenant_id);
      const routes = cached?.version === locked.routing_version ? cached.routes : undefined;
      if (!routes) stale.push(locked);
      const acceptedAt = new Date(locked.accepted_at);
      const rate = this.rateOf(locked);
      feeds.set(locked.tenant_id, { stream, lastSequence, acceptedAt, rate, routes: routes ?? [], known: new Map() });
    }
    if (stale.length === 0) return feeds;

    const rows = await sql.query<Subscriber & { tenant_id: string }>(LOAD_ROUTES, [stale.map((row) => row.tenant_id)]);
    for (const { tenant_id, ...route } of rows) feeds.get(tenant_id)!.routes.push(route);
    for (const { tenant_id, routing_version: version } of stale) {
      this.routes.set(tenant_id, { version, routes: feeds.get(tenant_id)!.routes });
    }
    return feeds;
  }

  /** As of the last time that this process locked the tenant's feed, if it remembers. */
  lastRoutes(tenantId: string): Subscriber[] | undefined {
    return this.routes.peek(tenantId)?.routes;
  }

  private rateOf({ events_per_second, rate_used, rate_counted_ms, clock_ms }: FeedRow): LockedFeed['rate'] {
    const perSecond = events_per_second ?? this.defaultRate;
    if (perSecond === undefined) return undefined;
    return { ...drained({ perSecond, used: rate_used ?? 0 }, clock_ms - (rate_counted_ms ?? 0)), atMs: clock_ms };
  }
}
