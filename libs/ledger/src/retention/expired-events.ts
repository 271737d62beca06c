import type { Sql } from '#surehook/postgres';
import { INCLUDED } from '../replays/selection';
import { deliveriesOf, finishedAt, isPulled, replayedEndpoints } from '../rules';

/** Retention takes a feed's lock alone, and replays that are being made share it. */
const LOCK = "hashtext('surehook retention')";

const FEEDS_WITH_OLD_EVENTS = `
  SELECT s.stream FROM surehook.streams s
  WHERE s.created_at < $1
    AND (SELECT accepted_at FROM surehook.events e WHERE e.stream = s.stream ORDER BY sequence LIMIT 1) < $1`;

// A reader may stay away for good, so its deliveries keep no event. It learns from its cursor what it has missed.
const IS_IN_USE = `EXISTS (
  SELECT FROM ${deliveriesOf('e', '(TABLE replayed)::int[]')} d
  WHERE CASE WHEN ${finishedAt('d')} < $3 THEN false ELSE NOT ${isPulled('d.endpoint')} END)`;

// A replay that is catching up has yet to learn where it ends.
const AWAITS_REPLAY = `EXISTS (
  SELECT FROM replays r, LATERAL (SELECT r.endpoint, e.sequence) d
  WHERE e.sequence > r.fed_through AND (e.sequence <= r.last_sequence OR r.catch_up_to IS NOT NULL)
    AND CASE coalesce(r.include_only, r.include) ${Object.entries(INCLUDED)
      .map(([include, rule]) => `WHEN '${include}' THEN ${rule}`)
      .join(' ')} END)`;

const EXPIRED = `
  WITH old AS MATERIALIZED (
    SELECT * FROM (SELECT sequence, accepted_at, endpoints FROM surehook.events
                   WHERE stream = $1 AND sequence > $2 ORDER BY sequence LIMIT $4) next
    WHERE accepted_at < $3
  ), replayed AS MATERIALIZED (
    SELECT ${replayedEndpoints('$1')}
  ), replays AS MATERIALIZED (
    SELECT r.* FROM surehook.running_replays r JOIN surehook.endpoints p USING (endpoint) WHERE p.stream = $1
  )
  SELECT sequence, NOT ${IS_IN_USE} AND NOT ${AWAITS_REPLAY} AS expired FROM old e ORDER BY sequence`;

export async function feedsWithOldEvents(sql: Sql, cutoff: Date): Promise<number[]> {
  return (await sql.query<{ stream: number }>(FEEDS_WITH_OLD_EVENTS, [cutoff])).map(({ stream }) => stream);
}

/**
 * Up to `limit` of a feed's events from before the cutoff. One has expired unless a delivery of it is unfinished, or
 * finished after the cutoff, or a running replay has yet to reach it. Delete them in the same transaction. It gives
 * none while a replay of the feed is being made.
 */
export async function oldEvents(
  sql: Sql,
  { stream, above, cutoff, limit }: { stream: number; above: number; cutoff: Date; limit: number },
): Promise<{ sequence: number; expired: boolean }[]> {
  const [lock] = await sql.query(`SELECT pg_try_advisory_xact_lock(${LOCK}, $1) AS held`, [stream]);
  return lock!.held ? sql.query(EXPIRED, [stream, above, cutoff, limit]) : [];
}

/** Keeps retention off an endpoint's feed until the transaction ends, so that what a replay counts is still there. */
export async function holdRetention(sql: Sql, endpoint: number): Promise<void> {
  await sql.query(`SELECT pg_advisory_xact_lock_shared(${LOCK}, stream) FROM surehook.endpoints WHERE endpoint = $1`, [
    endpoint,
  ]);
}
