import type { Sql } from '#surehook/postgres';
import { firstRows } from '../first-rows';

import { Parameters } from './in-index-order';
import { type Criteria, fewHave } from './scans';
import { typesToWalk } from './stored-types';

// For a list across tenants: the feeds that an index says it must look into.

// In order, so that Postgres stops at the limit and does not first join them all.
const ALL_FEEDS = '(SELECT stream FROM surehook.streams ORDER BY stream)';

async function streamsOf(sql: Sql, statement: string, values: unknown[]): Promise<number[]> {
  return (await sql.query<{ stream: number }>(statement, values)).map(({ stream }) => stream);
}

export function feedOfEndpoint(sql: Sql, endpoint: number): Promise<number[]> {
  return streamsOf(sql, 'SELECT stream FROM surehook.endpoints WHERE endpoint = $1', [endpoint]);
}

/** The feed of each value of `each` in a view. The index starts with `column`, if any, which must have one of `values`. */
function eachOnce(view: string, each: 'stream' | 'endpoint', column?: string, values?: string): string {
  const columns = each === 'stream' ? each : `${each}, stream`;
  const index = column ? { where: `${column} = ANY(${values})`, by: `${column}, ${each}` } : { by: each };
  return `SELECT stream FROM ${firstRows({ from: `surehook.${view}`, each, columns, ...index })} found`;
}

/** Subqueries whose rows between them name every feed that can fit. */
async function sourcesOf(sql: Sql, criteria: Omit<Criteria, 'order'>, parameters: Parameters): Promise<string[]> {
  const { status, reason } = criteria;
  if (!fewHave(status)) {
    const types = await typesToWalk(sql, criteria, 1);
    return types?.map((type) => eachOnce('events', 'stream', 'type', parameters.add([type]))) ?? [ALL_FEEDS];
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

/** It gives no answer if there are more than `most`. */
export async function feedsThatMayFit(
  sql: Sql,
  criteria: Omit<Criteria, 'order'>,
  most: number,
): Promise<number[] | undefined> {
  const parameters = new Parameters();
  const sources = await sourcesOf(sql, criteria, parameters);

  if (sources.length === 0) return [];

  const streams = await streamsOf(
    sql,
    `SELECT stream FROM (${sources.join(' UNION ALL ')}) found LIMIT ${most + 1}`,
    parameters.values,
  );
  return streams.length > most ? undefined : streams;
}
