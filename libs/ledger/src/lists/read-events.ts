import type { Sql } from '#surehook/postgres';
import { eventAt } from '../rules';
import type { DeliveryStatus } from './delivery.schemas';
import { findDeliveries } from './find-deliveries';
import { findEvents, narrowToEvents } from './find-events';
import { clausesOf, inChannel, type Order, Parameters, walkEvents } from './in-index-order';
import { typesToWalk } from './stored-types';
import { eventsWith } from './unordered-events';
import type { FeedWindow } from './windows';

export interface EventCriteria {
  type?: string | string[];
  subject?: string;
  channel?: string;
  original_id?: string;
  tag?: string;
  /** If it is given, the window has that endpoint alone, and only the events owed to it count. */
  endpoint_id?: string;
  /** Of the event's delivery to that endpoint. */
  status?: DeliveryStatus;
  order: Order;
  limit: number;
}

/** A thousand events of 1 MiB would not fit in memory, so a page also ends once it has this much. */
const PAGE_BYTES = 8 * 2 ** 20;

const BODIES = `
  SELECT sequence, body FROM (
    SELECT k.sequence, e.body, sum(octet_length(e.body)) OVER (ORDER BY k.place) - octet_length(e.body) AS bytes_before
    FROM unnest($2::bigint[]) WITH ORDINALITY k(sequence, place),
         LATERAL ${eventAt('$1', 'k.sequence')} e
  ) sized
  WHERE bytes_before < ${PAGE_BYTES}`;

export interface StoredEvent {
  sequence: number;
  body: string;
}

/** One page of a feed's events. */
export async function readEvents(
  sql: Sql,
  feed: FeedWindow,
  filters: EventCriteria,
): Promise<{ events: StoredEvent[]; hasMore: boolean }> {
  const stretches =
    filters.original_id === undefined ? [feed] : narrowToEvents([feed], await findEvents(sql, filters.original_id));
  const found: { sequence: number }[] = [];
  for (const stretch of filters.order === 'asc' ? stretches : stretches.reverse()) {
    if (found.length <= filters.limit) found.push(...(await findSequences(sql, stretch, filters, filters.limit + 1)));
  }
  const sequences = found.slice(0, filters.limit).map(({ sequence }) => sequence);
  const events = await readBodies(sql, feed.stream, sequences);
  return { events, hasMore: found.length > events.length };
}

export function readBodies(sql: Sql, stream: number, sequences: number[]): Promise<StoredEvent[]> {
  return sql.query<StoredEvent>(BODIES, [stream, sequences]);
}

async function findSequences(
  sql: Sql,
  feed: FeedWindow,
  filters: EventCriteria,
  count: number,
): Promise<{ sequence: number }[]> {
  if (filters.endpoint_id !== undefined) return findDeliveries(sql, [feed], filters, count);
  const found: { sequence: number }[] = [];
  for (const type of (await typesToWalk(sql, filters, 1)) ?? [filters.type]) {
    found.push(...(await walkFeed(sql, feed, { ...filters, type }, count)));
  }
  return found.sort((a, b) => (filters.order === 'asc' ? 1 : -1) * (a.sequence - b.sequence)).slice(0, count);
}

function walkFeed(sql: Sql, feed: FeedWindow, filters: EventCriteria, count: number): Promise<{ sequence: number }[]> {
  const parameters = new Parameters();
  const walk = walkEvents(filters, parameters);
  if (filters.channel) walk.where.push(inChannel(filters.channel, parameters));
  walk.where.push(
    `e.stream = ${parameters.add(feed.stream)}`,
    `e.sequence BETWEEN ${parameters.add(feed.first)} AND ${parameters.add(feed.last)}`,
  );
  return sql.query(
    `SELECT sequence FROM ${eventsWith(filters.tag, parameters)} e ${clausesOf(walk, filters.order)} LIMIT ${count}`,
    parameters.values,
  );
}
