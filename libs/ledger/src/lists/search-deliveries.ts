import { parseDeliveryId } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import type { Scope } from '../endpoints';
import type { LogPosition } from './delivery.schemas';
import { oldestFirst } from './find-deliveries';
import { findInScope, type LogQuery } from './find-in-scope';

/** As `findInScope`, but only those that have `text` as a tag, a subject, an event's id or their own. */
export async function searchDeliveries(
  sql: Sql,
  scope: Scope,
  text: string,
  query: LogQuery,
  count: number,
  after?: LogPosition,
): Promise<LogPosition[]> {
  const find = (also: LogQuery): Promise<LogPosition[]> => findInScope(sql, scope, { ...query, ...also }, count, after);
  const key = parseDeliveryId(text);
  const found = [
    ...(await find({ tag: query.tag ?? text, searchedTag: text })),
    ...(await find({ subject: text })),
    ...(await find({ event_id: text })),
    ...(key ? await find({ key }) : []),
  ];
  return found
    .sort((a, b) => oldestFirst(b, a))
    .filter((delivery, at, sorted) => at === 0 || oldestFirst(sorted[at - 1]!, delivery) !== 0)
    .slice(0, count);
}
