import { Injectable } from '@nestjs/common';
import { Invalid, type Viewer, maySeeEndpoint, NotFound, parseDeliveryId } from '#surehook/domain';
import { Database, type Sql } from '#surehook/postgres';
import type { Delivery, DeliveryFilters, LogPosition } from './delivery.schemas';
import { describeDeliveries } from './describe-deliveries';
import { type FeedWindow, windowsOf } from './windows';
import { findDeliveries } from './find-deliveries';
import { type Scope, scopeOf } from '../endpoints';
import { narrowToEvents } from './find-events';
import { inIndexOrder } from './in-index-order';
import { searchDeliveries } from './search-deliveries';
import { narrowToTag } from './tagged';

/** Deliveries as the API shows them, tried or not. It reads published views alone, so any service may use it. */
@Injectable()
export class DeliveryLog {
  constructor(private readonly database: Database) {}

  async get(viewer: Viewer, id: string): Promise<Delivery> {
    const key = parseDeliveryId(id);
    const [delivery] = key
      ? await this.database.lists.read(viewer.tenantId, (sql) => describeDeliveries(sql, [key]))
      : [];
    if (!delivery || !maySeeEndpoint(viewer, delivery.tenant_id, delivery.endpoint_id)) throw new NotFound('delivery');
    return delivery;
  }

  /** Newest first. `next` is where to go on from, if there are more. */
  async list(
    viewer: Viewer,
    filters: DeliveryFilters & { limit: number },
    after?: LogPosition,
  ): Promise<{ data: Delivery[]; next?: LogPosition }> {
    const { limit, search, status = filters.reason && 'dead' } = filters;
    if (search !== undefined && (filters.event_id ?? filters.subject) !== undefined) {
      throw Invalid.field('search', 'cannot be given with event_id or subject');
    }
    const scope = await scopeOf(this.database, viewer, filters);
    return inIndexOrder(this.database, scope.tenantId, async (sql) => {
      const feeds = await feedsToSearch(sql, scope, filters, after);
      const criteria = { ...filters, status, order: 'desc' } as const;
      const found =
        search === undefined
          ? await findDeliveries(sql, feeds, criteria, limit + 1, after)
          : await searchDeliveries(sql, feeds, search, criteria, limit + 1, after);
      const data = await describeDeliveries(sql, found.slice(0, limit));
      return { data, next: found.length > limit ? found[limit - 1] : undefined };
    });
  }
}

async function feedsToSearch(
  sql: Sql,
  scope: Scope,
  filters: DeliveryFilters,
  after?: LogPosition,
): Promise<FeedWindow[]> {
  // Whatever shares the cursor's millisecond is read again, and the merge drops what came before.
  const until = after ? new Date(Math.min(after.accepted_ms + 1, Number(filters.until ?? Infinity))) : filters.until;
  const feeds = await windowsOf(sql, scope, { since: filters.since, until, dismissed: filters.dismissed });
  for (const feed of feeds) if (feed.stream === after?.stream) feed.last = Math.min(feed.last, after.sequence);
  if (filters.event_id !== undefined) return narrowToEvents(sql, feeds, filters.event_id);
  return filters.tag === undefined ? feeds : narrowToTag(sql, feeds, filters.tag);
}
