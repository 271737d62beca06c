import { Injectable } from '@nestjs/common';
import { Invalid, NotFound, requireTenant } from '#surehook/domain';
import {
  feedAt,
  findEvents,
  type FoundEvent,
  inIndexOrder,
  readBodies,
  readDetails,
  readEvents,
  type Scope,
  scopeOf,
  type StoredEvent,
  windowsOf,
} from '#surehook/ledger';
import { type Caller, pageText } from '#surehook/http';
import { Database, type Sql } from '#surehook/postgres';
import type { EventFilters } from './event.schemas';
import { type FeedCursor, lossAfter, readCursor, writeCursor } from './feed-cursor';

export interface FeedPage {
  text: string;
  scope: Scope & { tenantId: string };
  stream?: number;
  sequences: number[];
  /** The sequence that `cursor` has been through. */
  position: number;
  cursor: string;
}

/** The events API. Its answers are JSON text with the stored bodies spliced in: parsing would change their bytes. */
@Injectable()
export class EventFeed {
  constructor(private readonly database: Database) {}

  async find(caller: Caller, id: string, tenantId?: string): Promise<FoundEvent> {
    const scope = await scopeOf(this.database, caller, { tenant_id: tenantId });
    const found = await findEvents(this.database.lists.of(scope.tenantId), id, scope);
    if (found.length === 0) throw new NotFound('event');
    if (new Set(found.map(({ stream }) => stream)).size > 1) {
      throw Invalid.field('tenant_id', 'is required, since several tenants have an event with this id');
    }
    return found[0]!;
  }

  async body(caller: Caller, id: string, tenantId?: string): Promise<string> {
    const { tenant_id, stream, sequence } = await this.find(caller, id, tenantId);
    const [event] = await readBodies(this.database.lists.of(tenant_id), stream, [sequence]);
    if (!event) throw new NotFound('event');
    return event.body;
  }

  async page(caller: Caller, asked: EventFilters): Promise<FeedPage> {
    const filters = { ...asked, endpoint_id: asked.endpoint_id ?? caller.endpointId };
    const cursor = readCursor(filters.cursor, filters.order);
    const { tenantId, endpoint } = await scopeOf(this.database, caller, filters);
    const scope = { tenantId: requireTenant(caller, tenantId), endpoint };
    return inIndexOrder(this.database, scope.tenantId, async (sql) => {
      const feed = await feedAt(sql, scope.tenantId, cursor?.sequence ?? 0);
      const loss = lossAfter(feed, cursor, filters.after_sequence);
      if (loss) throw loss;
      return renderPage(sql, scope, filters, cursor);
    });
  }
}

async function renderPage(
  sql: Sql,
  scope: Scope & { tenantId: string },
  filters: EventFilters,
  cursor?: FeedCursor,
): Promise<FeedPage> {
  const { order, after_sequence = 0, before_sequence = Infinity } = filters;
  if (filters.status && scope.endpoint === undefined) throw Invalid.field('status', 'needs an endpoint_id');
  const [feed] = await windowsOf(sql, scope, filters);
  const above = Math.max(after_sequence, order === 'asc' && cursor ? cursor.sequence : 0);
  const first = Math.max(feed?.first ?? 1, above + 1);
  const last = Math.min(
    feed?.last ?? 0,
    before_sequence - 1,
    order === 'desc' && cursor ? cursor.sequence - 1 : Infinity,
  );
  const { events, hasMore } = feed
    ? await readEvents(sql, { ...feed, first, last }, filters)
    : { events: [], hasMore: false };

  // After the last page the cursor passes what the filters left out too, so that a reader who tails never scans it again.
  const end = order === 'asc' ? Math.max(last, cursor?.sequence ?? 0) : 0;
  const position = hasMore ? events.at(-1)!.sequence : end;
  const next = writeCursor(order, position, await feedAt(sql, scope.tenantId, position));
  const data =
    feed && filters.details ? await withDetails(sql, feed.stream, events, scope) : events.map(({ body }) => body);
  const text = pageText({ data, has_more: hasMore, next_cursor: next });
  return {
    text,
    scope,
    stream: feed?.stream,
    sequences: events.map(({ sequence }) => sequence),
    position,
    cursor: next,
  };
}

async function withDetails(sql: Sql, stream: number, events: StoredEvent[], { endpoint }: Scope): Promise<string[]> {
  const details = await readDetails(
    sql,
    stream,
    events.map(({ sequence }) => sequence),
    endpoint,
  );
  return events.map(({ sequence, body }) => `{"details":${JSON.stringify(details.get(sequence))},${body.slice(1)}`);
}
