import type { Sql } from '#surehook/postgres';
import { currentState, deliveriesOf, eventAt } from '../rules';
import type { DeliveryFilters, LogPosition } from './delivery.schemas';
import { eventsWith } from './unordered-events';
import type { FeedWindow } from './windows';
import { clausesOf, hasType, inChannel, type Order, Parameters, type Walk, walkBy, walkEvents } from './in-index-order';

export type Criteria = Pick<DeliveryFilters, 'status' | 'reason' | 'subject' | 'channel' | 'test' | 'tag'> & {
  type?: string | string[];
  order: Order;
  /** A second tag that the event must have. */
  searchedTag?: string;
};

/** A stretch of one index that holds deliveries in their order: of a feed's events, or of one endpoint's rows. */
export interface Scan extends Pick<FeedWindow, 'stream' | 'first' | 'last' | 'endpoints' | 'replayed'> {
  source: ScanSource;
  /** The one type that it reads, of those that the criteria take. */
  type?: string;
}
export type ScanSource = 'events' | 'listed_deliveries' | 'replay_items';

/** The index of statuses then skips more than that of types. */
export const fewHave = (status: Criteria['status']): boolean => status !== undefined && status !== 'succeeded';

/** Scans that between them meet every delivery of the feed that fits, through the indexes that skip the most. */
export function planScans(feed: FeedWindow, { status, type, subject, tag }: Criteria, types?: string[]): Scan[] {
  if (tag !== undefined) return [{ ...feed, source: 'events' }];
  if (types) return types.map((type) => ({ ...feed, source: 'events', type }));
  if (subject !== undefined || (type !== undefined && !fewHave(status))) return [{ ...feed, source: 'events' }];

  const each = (endpoints: number[], source: ScanSource): Scan[] =>
    endpoints.map((endpoint) => ({ ...feed, source, endpoints: [endpoint], replayed: [] }));
  const listed = each(feed.endpoints, 'listed_deliveries');
  if (status === 'succeeded' || status === 'dead') return listed;
  const replayed = each(feed.replayed, 'replay_items');
  if (status === 'cancelled') return [...listed, ...replayed];
  const unlisted: Scan = { ...feed, source: 'events', first: Math.max(feed.first, feed.listed_through + 1) };
  return [...listed, ...replayed, unlisted];
}

const withEndpoints = (events: string): string => `${events} e, LATERAL ${deliveriesOf('e', 's.replayed')} d`;

const rowsWithEvents = (view: ScanSource): string =>
  `surehook.${view} d, LATERAL ${eventAt('s.stream', 'd.sequence')} e`;

const current = (column: string): string => `(SELECT ${column} FROM ${currentState('d')})`;

function walkOf(source: ScanSource, criteria: Criteria, parameters: Parameters): Walk {
  const { status, reason, type } = criteria;
  if (source === 'events') {
    const { where, by } = walkEvents(criteria, parameters);
    const inScan = ['e.stream = s.stream', 'e.sequence BETWEEN s.first AND s.last', 'd.endpoint = ANY(s.endpoints)'];
    return { where: [...where, ...inScan], by };
  }
  const [column, value] = reason ? ['d.reason', reason] : ['d.status', status];
  const { where, by } =
    source === 'listed_deliveries' && value !== undefined
      ? walkBy(column, value, 'd.sequence', parameters)
      : ({ where: [], by: ['d.sequence'] } as Walk);
  where.push('d.endpoint = s.endpoints[1]', 'd.sequence BETWEEN s.first AND s.last');
  if (type !== undefined) where.push(hasType(type, parameters));
  // Recovery stops following a run once it has an outcome, which saves looking each one up.
  if (source === 'replay_items' && status !== undefined) where.push('d.follow_at IS NOT NULL');
  return { where, by };
}

/** The first `quota` deliveries of each scan, and the rest of the last one's event. `scan` is its index in the list. */
export function runScans(
  sql: Sql,
  source: ScanSource,
  scans: Scan[],
  criteria: Criteria,
  quota: number,
): Promise<(LogPosition & { scan: number })[]> {
  const { status, reason, test, order } = criteria;
  const parameters = new Parameters();
  const walk = walkOf(source, criteria, parameters);
  if (status) walk.where.push(`${current('status')} = ${parameters.add(status)}`);
  if (reason) walk.where.push(`${current('reason')} = ${parameters.add(reason)}`);
  if (criteria.channel) walk.where.push(inChannel(criteria.channel, parameters));
  if (criteria.searchedTag) walk.where.push(`e.tags @> ${parameters.add([criteria.searchedTag])}`);
  if (test !== undefined) walk.where.push(`e.test = ${parameters.add(test)}`);
  return sql.query(
    `SELECT s.scan, s.stream, found.*
     FROM json_to_recordset(${parameters.add(JSON.stringify(scans.map((scan, at) => ({ ...scan, scan: at }))))})
       AS s(scan integer, stream integer, first bigint, last bigint, endpoints integer[], replayed integer[]),
     LATERAL (
       SELECT d.endpoint, d.sequence, (extract(epoch FROM e.accepted_at) * 1000)::bigint AS accepted_ms
       FROM ${source === 'events' ? withEndpoints(eventsWith(criteria.tag, parameters)) : rowsWithEvents(source)}
       ${clausesOf(walk, order)} FETCH FIRST ${quota} ROWS WITH TIES
     ) found`,
    parameters.values,
  );
}
