import { Injectable } from '@nestjs/common';
import { Invalid, type Viewer, maySeeEndpoint, NotFound, parseDeliveryId } from '#surehook/domain';
import { Database } from '#surehook/postgres';
import type { Delivery, DeliveryFilters, LogPosition } from './delivery.schemas';
import { describeDeliveries } from './describe-deliveries';
import { scopeOf } from '../endpoints';
import { findInScope } from './find-in-scope';
import { inIndexOrder } from './in-index-order';
import { searchDeliveries } from './search-deliveries';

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
      const query = { ...filters, status };
      const found =
        search === undefined
          ? await findInScope(sql, scope, query, limit + 1, after)
          : await searchDeliveries(sql, scope, search, query, limit + 1, after);
      const data = await describeDeliveries(sql, found.slice(0, limit));
      return { data, next: found.length > limit ? found[limit - 1] : undefined };
    });
  }
}
