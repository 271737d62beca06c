import type { DeliveryKey } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import type { Scope } from '../endpoints';
import type { LogPosition } from './delivery.schemas';
import { findDeliveries } from './find-deliveries';
import { narrowToEvents } from './find-events';
import { feedsNamedBy, feedsThatMayFit } from './likely-feeds';
import type { Criteria } from './scans';
import { type Bounds, type FeedWindow, newestWindows, windowsOf } from './windows';

export interface LogQuery extends Omit<Criteria, 'order'>, Bounds {
  event_id?: string;
  /** This delivery alone. */
  key?: DeliveryKey;
}

/** To look into this many feeds costs about as much as a second, longer look at the newest events. */
const FEW_FEEDS = 200;
const LONGER_LOOK = 3000;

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
  const inWindows = async (feeds: FeedWindow[]): Promise<LogPosition[]> =>
    findDeliveries(sql, await narrow(sql, feeds, query, after), { ...query, order: 'desc' }, count, after);
  const inFeeds = async (streams?: number[]): Promise<LogPosition[]> =>
    inWindows(await windowsOf(sql, scope, bounds, streams));
  const amongNewest = async (events: number): Promise<LogPosition[] | undefined> => {
    const { feeds, areAll } = await newestWindows(sql, bounds, events);
    const found = await inWindows(feeds);
    return areAll || found.length === count ? found : undefined;
  };

  if (scope.tenantId !== undefined) return inFeeds();
  const named = await feedsNamedBy(sql, query);
  if (named) return inFeeds(named);
  // A look into each of thousands of feeds takes seconds. What is common fills the page from the newest events, and
  // what is rare is in few feeds.
  let found = await amongNewest(count * 2);
  // The index of subjects or tags gives just those events, so a longer look costs little more.
  const isIndexed = (bounds.subject ?? bounds.tag) !== undefined;
  for (let events = count * 16; isIndexed && !found; events *= 8) found = await amongNewest(events);
  if (found) return found;
  const few = await feedsThatMayFit(sql, query, FEW_FEEDS);
  if (few) return inFeeds(few);
  return (await amongNewest(count * 2 + LONGER_LOOK)) ?? inFeeds(await feedsThatMayFit(sql, query));
}

async function narrow(
  sql: Sql,
  feeds: FeedWindow[],
  { event_id, key }: LogQuery,
  after?: LogPosition,
): Promise<FeedWindow[]> {
  for (const feed of feeds) if (feed.stream === after?.stream) feed.last = Math.min(feed.last, after.sequence);
  if (key) return narrowToDelivery(feeds, key);
  return event_id === undefined ? feeds : narrowToEvents(sql, feeds, event_id);
}

function narrowToDelivery(feeds: FeedWindow[], { endpoint, sequence }: DeliveryKey): FeedWindow[] {
  return feeds
    .filter(({ endpoints, first, last }) => endpoints.includes(endpoint) && first <= sequence && sequence <= last)
    .map((feed) => {
      const replayed = feed.replayed.filter((each) => each === endpoint);
      return { ...feed, first: sequence, last: sequence, endpoints: [endpoint], replayed };
    });
}
