import type { DeliveryKey } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { INCLUDED } from '../replays/selection';
import { deliveriesOf, eventAt, finishedAt, isPulled, isSwept, replayedEndpoints } from '../rules';

/** Retention takes a feed's lock alone, and replays that are being made share it. */
const LOCK = "hashtext('surehook retention')";

/** Small, since the relay's decoding stalls for as long as a transaction is big. */
export const EVENTS_AT_ONCE = 1000;

/** Which events are deleted row by row. */
export interface Cutoffs {
  /** The loose events from before this time. */
  cutoff: Date;
  /** The others from before it too, while a period that came due before this time has still not been dropped. */
  overdue: Date;
}

const isOld = (cutoff: string, overdue: string): string =>
  `accepted_at < ${cutoff} AND (period >= 0 OR EXISTS (SELECT FROM surehook.periods WHERE due_at < ${overdue}))`;

const FEEDS_WITH_OLD_EVENTS = `
  SELECT s.stream FROM surehook.streams s
  WHERE ($3::int[] IS NULL OR s.stream = ANY($3)) AND s.created_at < $1
    AND (SELECT ${isOld('$1', '$2')} FROM surehook.events e WHERE e.stream = s.stream ORDER BY sequence LIMIT 1)`;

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

const nextEvents = (condition: string): string => `(
  SELECT sequence, accepted_at, endpoints, period FROM surehook.events
  WHERE stream = $1 AND sequence > $2 AND ${condition} ORDER BY sequence LIMIT ${EVENTS_AT_ONCE})`;

const judge = (events: string): string => `
  WITH old AS MATERIALIZED (${events}), replayed AS MATERIALIZED (
    SELECT ${replayedEndpoints('$1')}
  ), replays AS MATERIALIZED (
    SELECT r.* FROM surehook.running_replays r JOIN surehook.endpoints p USING (endpoint) WHERE p.stream = $1
  )
  SELECT sequence, accepted_at < $3 AND NOT ${IS_IN_USE} AND NOT ${AWAITS_REPLAY} AS expired FROM old e ORDER BY sequence`;

const JUDGE_OLD = judge(`SELECT * FROM ${nextEvents('true')} next WHERE ${isOld('$3', '$4')}`);
const JUDGE_IN_PERIOD = judge(nextEvents('period = $4'));

/**
 * An event has expired unless a delivery of it is unfinished, or finished after the cutoff, or a running replay has yet
 * to reach it. Act on that in the same transaction.
 */
export interface JudgedEvent {
  sequence: number;
  expired: boolean;
}

export async function feedsWithOldEvents(sql: Sql, { cutoff, overdue }: Cutoffs, among?: number[]): Promise<number[]> {
  const feeds = await sql.query<{ stream: number }>(FEEDS_WITH_OLD_EVENTS, [cutoff, overdue, among]);
  return feeds.map(({ stream }) => stream);
}

/** Gives nothing while a replay of the feed is being made. To wait would hold up the replays that come next. */
async function judgeFeed(
  sql: Sql,
  statement: string,
  values: [stream: number, ...unknown[]],
): Promise<JudgedEvent[] | undefined> {
  const [lock] = await sql.query(`SELECT pg_try_advisory_xact_lock(${LOCK}, $1) AS held`, [values[0]]);
  return lock!.held ? sql.query(statement, values) : undefined;
}

/** The next of a feed's events that are old enough to be deleted, as far as they can be judged now. */
export async function oldEvents(sql: Sql, stream: number, above: number, cutoffs: Cutoffs): Promise<JudgedEvent[]> {
  return (await judgeFeed(sql, JUDGE_OLD, [stream, above, cutoffs.cutoff, cutoffs.overdue])) ?? [];
}

/** The next of a feed's events in a period, unless they cannot be judged now. */
export function eventsOfPeriod(
  sql: Sql,
  { period, stream, above, cutoff }: { period: number; stream: number; above: number; cutoff: Date },
): Promise<JudgedEvent[] | undefined> {
  return judgeFeed(sql, JUDGE_IN_PERIOD, [stream, above, cutoff, period]);
}

/** Keeps retention off an endpoint's feed until the transaction ends, so that what a replay counts is still there. */
export async function holdRetention(sql: Sql, endpoint: number): Promise<void> {
  await sql.query(`SELECT pg_advisory_xact_lock_shared(${LOCK}, stream) FROM surehook.endpoints WHERE endpoint = $1`, [
    endpoint,
  ]);
}

const IS_KEPT = `
  SELECT FROM surehook.endpoints p, LATERAL ${eventAt('p.stream', '$2')} e WHERE p.endpoint = $1 AND NOT ${isSwept('e')}`;

/** Whether a delivery's event is stored, and not about to go. The answer lasts as long as `holdRetention`. */
export async function isKept(sql: Sql, { endpoint, sequence }: DeliveryKey): Promise<boolean> {
  return (await sql.query(IS_KEPT, [endpoint, sequence])).length > 0;
}
