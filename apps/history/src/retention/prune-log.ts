import { endpointExists, feedExists, firstOfEachEndpoint, isStored, passedByRetention } from '#surehook/ledger';
import type { Connections, Sql } from '#surehook/postgres';
import type { Pace } from '#surehook/runtime';
import { BUCKET_MS } from '../stats/histogram';

/** Small, since the relay's decoding stalls for as long as a transaction is big. */
const CHUNK = 1000;

const PRUNE_DELIVERIES = `
  WITH seen AS MATERIALIZED (
    SELECT sequence FROM surehook_history.deliveries WHERE endpoint = $1 AND sequence > $3 AND sequence <= $4
    ORDER BY sequence LIMIT ${CHUNK}
  ), gone AS (
    SELECT array_agg(sequence) AS sequences FROM seen
    WHERE NOT ${isStored('$2', 'seen.sequence')}
  ), deliveries AS (
    DELETE FROM surehook_history.deliveries WHERE endpoint = $1 AND sequence = ANY((TABLE gone)::bigint[])
  ), attempts AS (
    DELETE FROM surehook_history.attempts WHERE endpoint = $1 AND sequence = ANY((TABLE gone)::bigint[])
  )
  SELECT count(*) AS seen, max(sequence) AS last FROM seen`;

const OLD_STATS = `
  SELECT endpoint, erased FROM ${firstOfEachEndpoint('surehook_history.stats', 'start')} f,
    LATERAL (SELECT NOT ${endpointExists('f.endpoint')} AS erased) e
  WHERE erased OR start < $1`;

const PRUNE_STATS = `
  DELETE FROM surehook_history.stats WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM surehook_history.stats WHERE endpoint = $1 AND start < $2 LIMIT ${CHUNK}))
  RETURNING 1`;

const PRUNE_FEEDS = `DELETE FROM surehook_history.listed_feeds f WHERE NOT ${feedExists('f.stream')}`;

/** Removes the log of events that are gone, whether purged or erased with their tenant. Gives whether it found any. */
export async function pruneLog(sql: Connections, retentionMs: number, pace: Pace): Promise<boolean> {
  const found = [await pruneDeliveries(sql, pace), await pruneStats(sql, retentionMs, pace)];
  return found.includes(true);
}

async function pruneDeliveries(sql: Connections, pace: Pace): Promise<boolean> {
  const passed = await passedByRetention(sql, 'surehook_history.deliveries');
  for (const { endpoint, stream, through } of passed) {
    let chunk = { seen: CHUNK, last: 0 };
    while (chunk.seen === CHUNK && (await pace.rest())) {
      chunk = (await sql.query<typeof chunk>(PRUNE_DELIVERIES, [endpoint, stream, chunk.last, through]))[0]!;
    }
  }
  await sql.scan(PRUNE_FEEDS);
  return passed.length > 0;
}

async function pruneStats(sql: Sql, retentionMs: number, pace: Pace): Promise<boolean> {
  const cutoff = new Date(Date.now() - retentionMs - BUCKET_MS);
  const old = await sql.query(OLD_STATS, [cutoff]);
  for (const { endpoint, erased } of old) {
    for (let deleted = CHUNK; deleted === CHUNK && (await pace.rest());) {
      deleted = (await sql.query(PRUNE_STATS, [endpoint, erased ? 'infinity' : cutoff])).length;
    }
  }
  return old.length > 0;
}
