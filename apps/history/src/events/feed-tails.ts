import { maySeeEndpoint } from '#surehook/domain';
import { type Caller, pageText } from '#surehook/http';
import { readTails, type Tail, type WantedTail } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import { Batcher } from '#surehook/runtime';
import type { FeedPage } from './event-feed';
import type { EventFilters } from './event.schemas';
import { lossAfter, readCursor, writeCursor } from './feed-cursor';

/**
 * A short cut for the usual long poll, whose endpoint's reader is at the end of its feed. `EventFeed` gives the same page
 * from ten statements; here all such readers share one.
 */
export class FeedTails {
  private readonly tails: Batcher<WantedTail, Tail | undefined>;

  constructor(sql: Sql) {
    this.tails = new Batcher((wanted) => readTails(sql, wanted), 100);
  }

  /** Nothing for any other request, be it only one to refuse. */
  async page(caller: Caller, filters: EventFilters): Promise<FeedPage | undefined> {
    const { endpoint_id = caller.endpointId, tenant_id, cursor: text, order, limit, wait, ...others } = filters;
    const isPlain = Object.values<unknown>(others).every((value) => value === undefined || value === false);
    const cursor = readCursor(text, order);
    if (!wait || !isPlain || !endpoint_id || cursor?.order !== 'asc') return undefined;

    const tail = await this.tails.add({ endpoint_id, above: cursor.sequence });
    if (!tail || tail.events.length > limit || lossAfter(tail.start, cursor)) return undefined;
    const { tenant_id: tenantId, endpoint, events, end } = tail;
    if (!maySeeEndpoint(caller, tenantId, endpoint_id) || (tenant_id ?? tenantId) !== tenantId) return undefined;

    const next = writeCursor(order, end.last_sequence, end);
    return {
      text: pageText({ data: events.map(({ body }) => body), has_more: false, next_cursor: next }),
      scope: { tenantId, endpoint },
      stream: end.stream!,
      sequences: events.map(({ sequence }) => sequence),
      position: end.last_sequence,
      cursor: next,
    };
  }
}
