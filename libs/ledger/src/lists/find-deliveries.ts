import type { Sql } from '#surehook/postgres';
import type { LogPosition } from './delivery.schemas';
import type { FeedWindow } from './windows';
import { type Criteria, fewHave, planScans, runScans, type Scan } from './scans';
import { typesToWalk } from './stored-types';

export function oldestFirst(a: LogPosition, b: LogPosition): number {
  return a.accepted_ms - b.accepted_ms || a.stream - b.stream || a.sequence - b.sequence || a.endpoint - b.endpoint;
}

/**
 * The first `count` deliveries that come after `after`, in order of acceptance. No index has that order across
 * endpoints or tenants, so this merges theirs: a few rows of each, then more of those that may still have a place.
 */
export async function findDeliveries(
  sql: Sql,
  feeds: FeedWindow[],
  criteria: Criteria,
  count: number,
  after?: LogPosition,
): Promise<LogPosition[]> {
  const compare: typeof oldestFirst = criteria.order === 'asc' ? oldestFirst : (a, b) => oldestFirst(b, a);
  let best: LogPosition[] = [];
  const types = fewHave(criteria.status) ? undefined : await typesToWalk(sql, criteria, feeds.length);
  let scans = feeds.flatMap((feed) => planScans(feed, criteria, types)).filter(({ first, last }) => first <= last);
  for (let quota = Math.ceil(count / scans.length) + 1; scans.length > 0; quota = Math.min(quota * 4, count + 1)) {
    const results = await readScans(sql, scans, criteria, quota);
    best = [...best, ...results.flatMap(({ found }) => found)]
      .filter((delivery) => !after || compare(after, delivery) < 0)
      .sort(compare)
      .filter((delivery, at, sorted) => at === 0 || compare(sorted[at - 1]!, delivery) !== 0)
      .slice(0, count);

    const cutoff = best[count - 1];
    scans = results.flatMap(({ scan, found }) => {
      const reached = found.sort(compare).at(-1)!;
      if (found.length < quota || (cutoff && compare(reached, cutoff) >= 0)) return [];
      return criteria.order === 'asc'
        ? { ...scan, first: reached.sequence + 1 }
        : { ...scan, last: reached.sequence - 1 };
    });
  }
  return best;
}

async function readScans(
  sql: Sql,
  scans: Scan[],
  criteria: Criteria,
  quota: number,
): Promise<{ scan: Scan; found: LogPosition[] }[]> {
  const results = scans.map((scan) => ({ scan, found: [] as LogPosition[] }));
  const kindOf = ({ source, type }: Scan): string => `${source} ${type}`;
  for (const kind of new Set(scans.map(kindOf))) {
    const own = results.filter(({ scan }) => kindOf(scan) === kind);
    const { source, type = criteria.type } = own[0]!.scan;
    const rows = await runScans(
      sql,
      source,
      own.map(({ scan }) => scan),
      { ...criteria, type },
      quota,
    );
    for (const { scan, ...delivery } of rows) own[scan]!.found.push(delivery);
  }
  return results;
}
