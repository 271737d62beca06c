import type { EventQuery, Surehook } from '../api/surehook';
import type { Inbox } from './inbox';

export interface ReconcileOptions extends Pick<EventQuery, 'tenant_id' | 'endpoint_id' | 'type'> {
  /** Where to begin while no cursor is saved. The oldest event kept by default. */
  since?: Date;
  /** Forgets the saved cursor: the way on after a 410, once you have dealt with the events that are gone. */
  restart?: boolean;
  /** If there is no new event, how long to wait for one, such as `30s`. At most `60s`. */
  wait?: string;
  /** Ends the call, which then rejects. What it has stored is kept. */
  signal?: AbortSignal;
}

/**
 * Puts the events that no webhook brought into the inbox, reading the feed from where the last call stopped.
 * It passes over erased events, which have nothing for a handler.
 */
export async function reconcile(
  surehook: Surehook,
  inbox: Inbox,
  { tenant_id, endpoint_id, type, since, restart, wait, signal }: ReconcileOptions = {},
): Promise<{ read: number; added: number }> {
  const { pool, tables } = inbox;
  const filters = { tenant_id, endpoint_id, type };
  // A cursor has moved past all that its filters left out, so each set of filters has its own.
  const feed = JSON.stringify(filters);
  if (restart) await pool.query(`DELETE FROM ${tables.cursors} WHERE feed = $1`, [feed]);
  const { rows } = await pool.query(`SELECT position FROM ${tables.cursors} WHERE feed = $1`, [feed]);
  const saved = rows[0] as { position: string } | undefined;
  // Applied to a saved cursor, a moving `since` would skip whatever came during a long pause.
  const start = saved ? { cursor: saved.position } : { since: since?.toISOString() };

  const counts = { read: 0, added: 0 };
  for await (const { events, next_cursor } of surehook.eventPages({ ...filters, ...start, wait }, { signal })) {
    counts.read += events.length;
    // The events go first: a crash here reads a page again, while the other order would lose it.
    counts.added += await inbox.store(events.filter(({ erased }) => !erased));
    await pool.query(
      `INSERT INTO ${tables.cursors} VALUES ($1, $2) ON CONFLICT (feed) DO UPDATE SET position = excluded.position`,
      [feed, next_cursor],
    );
  }
  return counts;
}
