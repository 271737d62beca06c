import { type DeliveryKey, parseDeliveryId } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import type { LogPosition } from './delivery.schemas';
import { findDeliveries, oldestFirst } from './find-deliveries';
import { narrowToEvents } from './find-events';
import type { Criteria } from './scans';
import { narrowToTag } from './tagged';
import type { FeedWindow } from './windows';

/** As `findDeliveries`, newest first, but only those that have `text` as a tag, a subject, an event's id or their own. */
export async function searchDeliveries(
  sql: Sql,
  feeds: FeedWindow[],
  text: string,
  criteria: Omit<Criteria, 'order'>,
  count: number,
  after?: LogPosition,
): Promise<LogPosition[]> {
  const find = (within: FeedWindow[], also?: Partial<Criteria>): Promise<LogPosition[]> =>
    findDeliveries(sql, within, { ...criteria, ...also, order: 'desc' }, count, after);
  const key = parseDeliveryId(text);
  const found = [
    ...(await find(await narrowToTag(sql, feeds, text), { tag: criteria.tag ?? text, searchedTag: text })),
    ...(await find(feeds, { subject: text })),
    ...(await find(await narrowToEvents(sql, feeds, text))),
    ...(key ? await find(narrowToDelivery(feeds, key)) : []),
  ];
  return found
    .sort((a, b) => oldestFirst(b, a))
    .filter((delivery, at, sorted) => at === 0 || oldestFirst(sorted[at - 1]!, delivery) !== 0)
    .slice(0, count);
}

function narrowToDelivery(feeds: FeedWindow[], { endpoint, sequence }: DeliveryKey): FeedWindow[] {
  return feeds
    .filter(({ endpoints, first, last }) => endpoints.includes(endpoint) && first <= sequence && sequence <= last)
    .map((feed) => {
      const replayed = feed.replayed.filter((each) => each === endpoint);
      return { ...feed, first: sequence, last: sequence, endpoints: [endpoint], replayed };
    });
}
