import { log } from '#surehook/runtime';
import type { Sql } from './connections';

export interface SlotState {
  active: boolean;
  /** Postgres has removed WAL that the slot needed. */
  invalidated: boolean;
  /** Null while the slot is being made. */
  confirmed: string | null;
  lag_bytes: number;
  retained_bytes: number;
}

export interface SlotPlace {
  /** The name of the source that is read through it. */
  source: string;
  slot: string;
  /** The database that holds it. */
  sql: Sql;
}

const DUPLICATE_OBJECT = '42710';

/** Slots belong to the cluster, so their names start with the database's number. */
export async function slotPrefix(sql: Sql): Promise<string> {
  const [row] = await sql.query<{ oid: number }>('SELECT oid FROM pg_database WHERE datname = current_database()');
  return `surehook_${row!.oid}`;
}

export async function readSlot(sql: Sql, slot: string): Promise<SlotState | undefined> {
  const [state] = await sql.query<SlotState>(
    `SELECT active, wal_status IS NOT DISTINCT FROM 'lost' AS invalidated, confirmed_flush_lsn AS confirmed,
            greatest(pg_current_wal_flush_lsn() - confirmed_flush_lsn, 0)::float8 AS lag_bytes,
            greatest(pg_current_wal_flush_lsn() - restart_lsn, 0)::float8 AS retained_bytes
     FROM pg_replication_slots WHERE slot_name = $1`,
    [slot],
  );
  return state;
}

export async function dropSlot(sql: Sql, slot: string): Promise<void> {
  await sql.query('SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = $1', [slot]);
}

/** Makes the slot if it is missing or useless, with an alarm if there was one. `own` is Surehook's database. */
export async function ensureSlot(own: Sql, place: SlotPlace): Promise<SlotState> {
  const { source, slot, sql } = place;
  const state = await readSlot(sql, slot);
  if (state && (state.active || !state.invalidated)) return state;

  // Noted before the slot is made: once it is there, nothing else would show that a scan is due.
  const lost = await own.query(
    `UPDATE surehook_relay.sources SET slot = NULL, scanned = NULL, slot_lost_at = now()
     WHERE name = $1 AND slot IS NOT NULL RETURNING 1`,
    [source],
  );
  if (lost.length > 0) {
    log.error({ source, slot }, 'the replication slot was lost; making a new one, and sending what it held again');
  }
  if (state) await dropSlot(sql, slot);
  await sql.query("SELECT pg_create_logical_replication_slot($1, 'pgoutput')", [slot]).catch((error) => {
    if (error.code !== DUPLICATE_OBJECT) throw error;
  });
  await noteSlot(own, place);
  return ensureSlot(own, place);
}

/** Puts on record that the slot exists. Gives the table that has been scanned since it was made, if any. */
export async function noteSlot(own: Sql, { source, slot }: SlotPlace): Promise<string | null> {
  const [row] = await own.query<{ scanned: string | null }>(
    `INSERT INTO surehook_relay.sources (name, slot) VALUES ($1, $2)
     ON CONFLICT (name) DO UPDATE SET slot = $2 RETURNING scanned`,
    [source, slot],
  );
  return row!.scanned;
}
