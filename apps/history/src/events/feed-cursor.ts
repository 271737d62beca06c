import { Gone } from '#surehook/domain';
import type { FeedState, Order } from '#surehook/ledger';
import { decodeCursor, encodeCursor } from '#surehook/http';
import { z } from 'zod';

const Cursor = z.object({
  order: z.enum(['asc', 'desc']),
  /** Null for a tenant that had no event yet. */
  stream: z.int32().nullable(),
  /** The reader has been through this one. */
  sequence: z.int().min(0),
  /** When that event was accepted, if that is known. After a failover or a restore, another may have its sequence. */
  accepted_ms: z.int().nullable(),
  /** What was purged already, so that a reader can page through the events that retention spared. */
  purged_through: z.int(),
});
export type FeedCursor = z.output<typeof Cursor>;

export function readCursor(text: string | undefined, order: Order): FeedCursor | undefined {
  return decodeCursor(
    Cursor.refine((cursor) => cursor.order === order),
    text,
  );
}

export function writeCursor(order: Order, sequence: number, feed: FeedState): string {
  const { stream, purged_through } = feed;
  const accepted_ms = acceptedAt(feed, sequence);
  return encodeCursor({ order, stream, sequence, accepted_ms, purged_through } satisfies FeedCursor);
}

/** A feed knows the time of its last event even once that is purged, so a restore that brings it back refuses no reader. */
function acceptedAt(feed: FeedState, sequence: number): number | null {
  return feed.accepted_ms ?? (sequence === feed.last_sequence ? feed.last_accepted_ms : null);
}

/** Why a reader cannot go on from here without missing events, if so. `feed` is as `feedAt` gives it for the cursor. */
export function lossAfter(feed: FeedState, cursor: FeedCursor | undefined, afterSequence?: number): Gone | undefined {
  const gone = (code: string, detail: string): Gone =>
    new Gone(code, `${detail}. The oldest event that is stored has sequence ${feed.oldest_sequence}`, {
      oldest_sequence: feed.oldest_sequence,
      oldest_cursor: writeCursor('asc', feed.oldest_sequence - 1, { ...feed, accepted_ms: null }),
    });
  if (cursor && !matches(feed, cursor))
    return gone('cursor_mismatch', 'The feed is not the one that this cursor came from');

  if (cursor?.order === 'desc' || (!cursor && afterSequence === undefined)) return undefined;
  const known = Math.max(cursor?.sequence ?? 0, cursor?.purged_through ?? 0, afterSequence ?? 0);
  return feed.purged_through > known ? gone('cursor_expired', 'Events after this position were purged') : undefined;
}

function matches(feed: FeedState, cursor: FeedCursor): boolean {
  if ((cursor.stream ?? feed.stream) !== feed.stream || cursor.sequence > feed.last_sequence) return false;
  // This also refuses an event that stands where the cursor saw a purged one: only a restore brings that about.
  if (feed.accepted_ms !== null) return feed.accepted_ms === cursor.accepted_ms;
  const accepted_ms = acceptedAt(feed, cursor.sequence);
  return accepted_ms === null || cursor.accepted_ms === null || cursor.accepted_ms === accepted_ms;
}
