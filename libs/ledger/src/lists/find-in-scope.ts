import type { DeliveryKey } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import type { Scope } from '../endpoints';
import type { LogPosition } from './delivery.schemas';
import { findDeliveries } from './find-deliveries';
import { findEvents, narrowToEvents } from './find-events';
import { feedOfEndpoint, feedsThatMayFit } from './likely-feeds';
import type { Criteria } from './scans';
import { type Bounds, type FeedWindow, newestWindows, windowsOf } from './windows';

export interface LogQuery extends Omit<Criteria, 'order'>, Bounds {
  event_id?: string;
  /** This delivery alone. */
  key?: DeliveryKey;
}

/** To look into one feed costs about as much as to pass this many of the newest events. */
const EVENTS_A_FEED = 16;
const FEW_FEEDS = 200;

/** The first `count` deliveries that come after `after`, newest first. */
export async function findInScope(
  sql: Sql,
  scope: Scope,
  query: LogQuery,
  count: number,
  after?: LogPosition,
): Promise<LogPosition[]> {
  // Whatever shares the cursor's millisecond is read again, and the merge drops what came before.
  const until = after ? new Date(Math.min(after.accepted_ms + 1, Number(query.until ?? Infinity))) : query.until;
  const bounds = { ...query, until, tag: query.searchedTag ?? query.tag };
  const inWindows = (feeds: FeedWindow[], most = count): Promise<LogPosition[]> =>
    findDeliveries(sql, narrow(feeds, query, after), { ...query, order: 'desc' }, most, after);

  if (query.event_id !== undefined) {
    const events = await findEvents(sql, query.event_id, { tenantId: scope.tenantId });
    const streams = events.map(({ stream }) => stream);
    return inWindows(narrowToEvents(await windowsOf(sql, scope, bounds, streams), events));
  }
  if (scope.tenantId !== undefined) return inWindows(await windowsOf(sql, scope, bounds));
  if (query.key) return inWindows(await windowsOf(sql, scope, bounds, await feedOfEndpoint(sql, query.key.endpoint)));

  // A look into each of thousands of feeds takes seconds. What is common fills the page from the newest events, and
  // what is rare is in few feeds. So it goes back in ever longer steps, until the feeds would cost less than the next.
  const found: LogPosition[] = [];
  // The index of subjects or tags gives just those events, so a longer step costs little more.
  const isIndexed = (bounds.subject ?? bounds.tag) !== undefined;
  for (let events = count * 2; ; events *= isIndexed ? 16 : 4) {
    const { feeds, rest } = await newestWindows(sql, bounds, events);
    found.push(...(await inWindows(feeds, count - found.length)));
    if (!rest || found.length === count) return found;
    bounds.until = rest;
    const few =
      !isIndexed && (await feedsThatMayFit(sql, query, Math.max(FEW_FEEDS, Math.ceil(events / EVENTS_A_FEED))));
    if (few) return [...found, ...(await inWindows(await windowsOf(sql, scope, bounds, few), count - found.length))];
  }
}

function narrow(feeds: FeedWindow[], { key }: LogQuery, after?: LogPosition): FeedWindow[] {
  for (const feed of feeds) if (feed.stream === after?.stream) feed.last = Math.min(feed.last, after.sequence);
  return key ? narrowToDelivery(feeds, key) : feeds;
}

function narrowToDelivery(feeds: FeedWindow[], { endpoint, sequence }: DeliveryKey): FeedWindow[] {
  return feeds
    .filter(({ endpoints, first, last }) => endpoints.includes(endpoint) && first <= sequence && sequence <= last)
    .map((feed) => {
      const replayed = feed.replayed.filter((each) => each === endpoint);
      return { ...feed, first: sequence, last: sequence, endpoints: [endpoint], replayed };
    });
}
