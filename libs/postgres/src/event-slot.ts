import { log } from '#surehook/runtime';
import type { Sql } from './database';

export const EVENT_PUBLICATION = 'surehook';

/** Slots belong to the cluster, so the name carries the database's number. */
export async function eventSlotName(sql: Sql): Promise<string> {
  const [row] = await sql.query<{ oid: number }>('SELECT oid FROM pg_database WHERE datname = current_database()');
  return `surehook_${row!.oid}`;
}

export async function ensureEventSlot(sql: Sql): Promise<void> {
  const slot = await eventSlotName(sql);
  const created = await sql.query(
    `SELECT pg_create_logical_replication_slot($1, 'pgoutput')
     WHERE NOT EXISTS (SELECT FROM pg_replication_slots WHERE slot_name = $1)`,
    [slot],
  );
  if (created.length > 0 && (await sql.query('SELECT FROM surehook.events LIMIT 1')).length > 0) {
    log.error({ slot }, 'the replication slot was lost; a new one is made, and repair sends what the old one held');
  }
}
