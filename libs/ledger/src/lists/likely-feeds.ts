import type { DeliveryKey } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { firstRows } from '../first-rows';
import { findEvents } from './find-events';
import { Parameters } from './in-index-order';
import { type Criteria, fewHave } from './scans';
import { typesToWalk } from './stored-types';

// For a list across tenants: the feeds that an index says it must look into. No answer means that it may be any.

async function streamsOf(sql: Sql, statement: string, { values }: Parameters): Promise<number[]> {
  return (await sql.query<{ stream: number }>(statement, values)).map(({ stream }) => stream);
}

export async function feedsNamedBy(
  sql: Sql,
  { key, event_id }: { key?: DeliveryKey; event_id?: string },
): Promise<number[] | undefined> {
  const parameters = new Parameters();
  if (key) {
    return streamsOf(
      sql,
      `SELECT stream FROM surehook.endpoints WHERE endpoint = ${parameters.add(key.endpoint)}`,
      parameters,
    );
  }
  return event_id === undefined ? undefined : (await findEvents(sql, event_id)).map(({ stream }) => stream);
}

/** The feed of each value of `each` in a view. The index starts with `column`, if any, which must have one of `values`. */
function eachOnce(view: string, each: 'stream' | 'endpoint', column?: string, values?: string): string {
  const columns = each === 'stream' ? each : `${each}, stream`;
  const index = column ? { where: `${column} = ANY(${values})`, by: `${column}, ${each}` } : { by: each };
  return `SELECT stream FROM ${firstRows({ from: `surehook.${view}`, each, columns, ...index })} found`;
}

/** Subqueries whose rows between them name every feed that can fit. */
async function sourcesOf(
  sql: Sql,
  criteria: Omit<Criteria, 'order'>,
  parameters: Parameters,
): Promise<string[] | undefined> {
  const { status, reason } = criteria;
  if (!fewHave(status)) {
    const types = await typesToWalk(sql, criteria, 1);
    return types?.map((type) => eachOnce('events', 'stream', 'type', parameters.add([type])));
  }
  const logged = eachOnce(
    'listed_deliveries',
    'endpoint',
    reason ? 'reason' : 'status',
    parameters.add([reason ?? status]),
  );
  if (status === 'dead') return [logged];
  // The log has yet to hear of a run that has just begun, or of a young event.
  const replayed = eachOnce('replay_items', 'endpoint');
  return status === 'pending' ? [logged, replayed, 'SELECT stream FROM surehook.unlisted_feeds'] : [logged, replayed];
}

/** It gives no answer either if there are more than `most`. */
export async function feedsThatMayFit(
  sql: Sql,
  criteria: Omit<Criteria, 'order'>,
  most?: number,
): Promise<number[] | undefined> {
  const parameters = new Parameters();
  const sources = await sourcesOf(sql, criteria, parameters);
  if (!sources) return undefined;
  if (sources.length === 0) return [];
  const limit = most === undefined ? 'ALL' : most + 1;
  const streams = await streamsOf(
    sql,
    `SELECT stream FROM (${sources.join(' UNION ALL ')}) found LIMIT ${limit}`,
    parameters,
  );
  return streams.length > (most ?? Infinity) ? undefined : streams;
}
