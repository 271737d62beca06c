import type { Sql } from '#surehook/postgres';
import { BUCKET_MS } from '../stats/histogram';

/** Small, since the relay's decoding stalls for as long as a transaction is big. */
const CHUNK = 1000;

/** The first row of each endpoint in a table, by one probe each: it also finds endpoints that were erased. */
const firstRows = (table: string, column: string): string => `
  WITH RECURSIVE firsts AS (
    (SELECT endpoint, ${column} FROM surehook_history.${table} ORDER BY endpoint, ${column} LIMIT 1)
    UNION ALL
    SELECT next.* FROM firsts, LATERAL (
      SELECT endpoint, ${column} FROM surehook_history.${table} WHERE endpoint > firsts.endpoint
      ORDER BY endpoint, ${column} LIMIT 1
    ) next
  )`;

// An erased endpoint has no stream, so none of its events is found.
const PASSED_BY_RETENTION = `${firstRows('deliveries', 'sequence')}
  SELECT f.endpoint, s.stream, coalesce(s.purged_through, ${Number.MAX_SAFE_INTEGER}) AS through
  FROM firsts f LEFT JOIN surehook.endpoints p USING (endpoint) LEFT JOIN surehook.streams s USING (stream)
  WHERE s.stream IS NULL OR f.sequence <= s.purged_through`;

const PRUNE_DELIVERIES = `
  WITH seen AS MATERIALIZED (
    SELECT sequence FROM surehook_history.deliveries WHERE endpoint = $1 AND sequence > $3 AND sequence <= $4
    ORDER BY sequence LIMIT ${CHUNK}
  ), gone AS (
    SELECT array_agg(sequence) AS sequences FROM seen
    WHERE (SELECT true FROM surehook.events e WHERE e.stream = $2 AND e.sequence = seen.sequence) IS NULL
  ), deliveries AS (
    DELETE FROM surehook_history.deliveries WHERE endpoint = $1 AND sequence = ANY((TABLE gone)::bigint[])
  ), attempts AS (
    DELETE FROM surehook_history.attempts WHERE endpoint = $1 AND sequence = ANY((TABLE gone)::bigint[])
  )
  SELECT count(*) AS seen, max(sequence) AS last FROM seen`;

const OLD_STATS = `${firstRows('stats', 'start')}
  SELECT f.endpoint, p.endpoint IS NULL AS erased FROM firsts f LEFT JOIN surehook.endpoints p USING (endpoint)
  WHERE p.endpoint IS NULL OR f.start < $1`;

const PRUNE_STATS = `
  DELETE FROM surehook_history.stats WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM surehook_history.stats WHERE endpoint = $1 AND start < $2 LIMIT ${CHUNK}))
  RETURNING 1`;

const PRUNE_FEEDS = `
  DELETE FROM surehook_history.listed_feeds f WHERE NOT EXISTS (SELECT FROM surehook.streams s WHERE s.stream = f.stream)`;

/** Removes the deliveries and attempts of events that are gone, whether purged or erased with their tenant. */
export async function pruneDeliveries(sql: Sql, signal: AbortSignal): Promise<void> {
  for (const { endpoint, stream, through } of await sql.query(PASSED_BY_RETENTION)) {
    let chunk = { seen: CHUNK, last: 0 };
    while (chunk.seen === CHUNK && !signal.aborted) {
      chunk = (await sql.query<typeof chunk>(PRUNE_DELIVERIES, [endpoint, stream, chunk.last, through]))[0]!;
    }
  }
  await sql.query(PRUNE_FEEDS);
}

export async function pruneStats(sql: Sql, retentionMs: number, signal: AbortSignal): Promise<void> {
  const cutoff = new Date(Date.now() - retentionMs - BUCKET_MS);
  for (const { endpoint, erased } of await sql.query(OLD_STATS, [cutoff])) {
    for (let deleted = CHUNK; deleted === CHUNK && !signal.aborted;) {
      deleted = (await sql.query(PRUNE_STATS, [endpoint, erased ? 'infinity' : cutoff])).length;
    }
  }
}
