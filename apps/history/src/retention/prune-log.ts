import { endpointExists, feedExists, firstRows, isStored, passedByRetention } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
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

const OLD_STATS = `${firstRows('surehook_history.stats', 'start')}
  SELECT endpoint, erased FROM firsts f, LATERAL (SELECT NOT ${endpointExists('f.endpoint')} AS erased) e
  WHERE erased OR start < $1`;

const PRUNE_STATS = `
  DELETE FROM surehook_history.stats WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM surehook_history.stats WHERE endpoint = $1 AND start < $2 LIMIT ${CHUNK}))
  RETURNING 1`;

const PRUNE_FEEDS = `DELETE FROM surehook_history.listed_feeds f WHERE NOT ${feedExists('f.stream')}`;

/** Removes the deliveries and attempts of events that are gone, whether purged or erased with their tenant. */
export async function pruneDeliveries(sql: Sql, signal: AbortSignal): Promise<void> {
  for (const { endpoint, stream, through } of await passedByRetention(sql, 'surehook_history.deliveries')) {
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
