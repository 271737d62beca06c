import { Injectable } from '@nestjs/common';
import { NotFound, parseDeliveryId } from '#surehook/domain';
import { Database, type Sql } from '#surehook/postgres';
import { z } from 'zod';
import { type Caller, maySee } from '../caller';
import { decodeCursor, type Page, toPage } from '../paging';
import type { Delivery, DeliveryFilters } from './delivery.schemas';
import { describeDeliveries } from './describe-deliveries';
import { type Feed, feedsOf } from './feeds';
import { findDeliveries } from './find-deliveries';
import { type Scope, scopeOf } from './find-endpoint';
import { narrowToEvents } from './find-events';
import { inIndexOrder } from './in-index-order';
import type { FoundDelivery } from './scans';

const Position = z.object({
  accepted_ms: z
    .int()
    .min(0)
    .max(2 ** 47),
  stream: z.int32(),
  sequence: z.int(),
  endpoint: z.int32(),
});

/** Deliveries as the API shows them, tried or not. It reads published views alone, so any service may use it. */
@Injectable()
export class DeliveryLog {
  constructor(private readonly database: Database) {}

  async get(caller: Caller, id: string): Promise<Delivery> {
    const key = parseDeliveryId(id);
    const [delivery] = key ? await describeDeliveries(this.database, [key]) : [];
    if (!delivery || !maySee(caller, delivery.tenant_id)) throw new NotFound('delivery');
    return delivery;
  }

  /** Newest first. */
  async list(caller: Caller, filters: DeliveryFilters): Promise<Page<Delivery>> {
    const { limit, status = filters.reason && 'dead' } = filters;
    const after = decodeCursor(Position, filters.cursor);
    const scope = await scopeOf(this.database, caller, filters);
    return inIndexOrder(this.database, async (sql) => {
      const feeds = await feedsToSearch(sql, scope, filters, after);
      const found = await findDeliveries(sql, feeds, { ...filters, status, order: 'desc' }, limit + 1, after);
      const page = toPage(
        found,
        limit,
        (position) => position,
        (key) => key,
      );
      return { ...page, data: await describeDeliveries(sql, page.data) };
    });
  }
}

async function feedsToSearch(sql: Sql, scope: Scope, filters: DeliveryFilters, after?: FoundDelivery): Promise<Feed[]> {
  // Whatever shares the cursor's millisecond is read again, and the merge drops what came before.
  const until = after ? new Date(Math.min(after.accepted_ms + 1, Number(filters.until ?? Infinity))) : filters.until;
  const feeds = await feedsOf(sql, scope, { since: filters.since, until });
  for (const feed of feeds) if (feed.stream === after?.stream) feed.last = Math.min(feed.last, after.sequence);
  return filters.event_id === undefined ? feeds : narrowToEvents(sql, feeds, filters.event_id);
}
