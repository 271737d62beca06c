import type { Stretch } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { eventAt } from '../rules';

/** SQL: the oldest sequence that a row of `streams` still has an event for; past its end if it has none. */
export const oldestSequence = (feed: string): string =>
  `coalesce((SELECT min(sequence) FROM surehook.events WHERE stream = ${feed}.stream), ${feed}.last_sequence + 1)`;

/** SQL: false once its tenant has been erased. */
export const feedExists = (stream: string): string =>
  `EXISTS (SELECT FROM surehook.streams known WHERE known.stream = ${stream})`;

/** SQL: whether a tenant's feed holds an event with this id. */
export const hasEvent = (tenantId: string, id: string): string => `
  EXISTS (SELECT FROM surehook.events stored JOIN surehook.streams feed USING (stream)
          WHERE stored.id = ${id} COLLATE "C" AND feed.tenant_id = ${tenantId})`;

export const STRETCHES = rowSet<Stretch>({ stream: 'int', above: 'bigint', through: 'bigint' });

/** Every feed, from its oldest stored event to its newest. */
export function storedStretches(sql: Sql): Promise<Stretch[]> {
  return sql.query(
    `SELECT stream, ${oldestSequence('s')} - 1 AS above, last_sequence AS through FROM surehook.streams s`,
  );
}

/** A feed as it is now, seen from one of its positions. */
export interface FeedState {
  /** Null for a tenant that has had no event. */
  stream: number | null;
  /** When the event at that position was accepted, if it is stored. */
  accepted_ms: number | null;
  purged_through: number;
  last_sequence: number;
  last_accepted_ms: number | null;
  oldest_sequence: number;
}

const NO_FEED: FeedState = {
  stream: null,
  accepted_ms: null,
  purged_through: 0,
  last_sequence: 0,
  last_accepted_ms: null,
  oldest_sequence: 1,
};

const inMs = (time: string): string => `(extract(epoch FROM ${time}) * 1000)::bigint`;

/** SQL: the `FeedState` of a tenant at a sequence. It has no row if the tenant has had no event. */
export const feedStateAt = (tenantId: string, sequence: string): string => `
  SELECT s.stream, purged_through, last_sequence, ${oldestSequence('s')} AS oldest_sequence,
         ${inMs('e.accepted_at')} AS accepted_ms, ${inMs('last_accepted_at')} AS last_accepted_ms
  FROM surehook.streams s LEFT JOIN LATERAL ${eventAt('s.stream', sequence)} e ON true WHERE s.tenant_id = ${tenantId}`;

const FEED_AT = feedStateAt('$1', '$2');

export async function feedAt(sql: Sql, tenantId: string, sequence: number): Promise<FeedState> {
  return (await sql.query<FeedState>(FEED_AT, [tenantId, sequence]))[0] ?? NO_FEED;
}
