import { generationOf } from '#surehook/ledger';
import { rowSet, type Sql } from '#surehook/postgres';
import type { Source } from './source';

/** How many of a source's events matched no endpoint, and the last of them. */
export interface Tally extends Pick<Source, 'kind' | 'name'> {
  count: number;
  accepted_at: Date;
  tenant_id: string;
  type: string;
  event_id: string;
}

const TABLE = 'surehook_ingest.unmatched_events';
const IS_RECENT = "hour > now() - interval '24 hours'";
const IS_ERASED = `u.generation < ${generationOf('u.tenant_id')}`;
const LAST_EVENT = ['accepted_at', 'generation', 'tenant_id', 'type', 'event_id'];

const TALLIES = rowSet<Tally>({
  kind: 'text',
  name: 'text',
  count: 'bigint',
  accepted_at: 'time',
  tenant_id: 'text',
  type: 'text',
  event_id: 'text',
});

// In one order, so that two copies of ingest cannot deadlock.
const ADD = `
  INSERT INTO ${TABLE} AS u (${TALLIES.names}, hour, generation)
  SELECT ${TALLIES.names}, date_trunc('hour', accepted_at, 'UTC'), ${generationOf('t.tenant_id')}
  FROM ${TALLIES.as('t')} ORDER BY kind, name
  ON CONFLICT (kind, name, hour) DO UPDATE
  SET count = u.count + excluded.count, ${LAST_EVENT.map((column) => `${column} = excluded.${column}`)}`;

const READ = `
  SELECT DISTINCT ON (kind, name) kind, name, (sum(count) OVER (PARTITION BY kind, name))::bigint AS count,
         accepted_at, tenant_id, type, event_id, tenant_id IS NULL OR ${IS_ERASED} AS erased
  FROM ${TABLE} u WHERE ${IS_RECENT} ORDER BY kind, name, hour DESC`;

export async function addTallies(sql: Sql, tallies: Tally[]): Promise<void> {
  await sql.query(ADD, TALLIES.values(tallies));
}

/** Gives the function that looks up a source. */
export async function readUnmatched(sql: Sql): Promise<(source: Pick<Source, 'kind' | 'name'>) => Source['unmatched']> {
  const rows = await sql.query<Tally & { erased: boolean }>(READ);
  return (source) => {
    const row = rows.find(({ kind, name }) => kind === source.kind && name === source.name);
    if (!row || row.erased) return { count: row?.count ?? 0, last: null };
    const { count, event_id: id, tenant_id, type, accepted_at } = row;
    return { count, last: { id, tenant_id, type, accepted_at } };
  };
}

export async function pruneUnmatched(sql: Sql): Promise<void> {
  await sql.query(`DELETE FROM ${TABLE} WHERE NOT ${IS_RECENT}`);
  await sql.query(`UPDATE ${TABLE} u SET tenant_id = NULL, type = NULL, event_id = NULL WHERE ${IS_ERASED}`);
}
