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

export async function walPosition(sql: Sql): Promise<string> {
  const [row] = await sql.query<{ lsn: string }>('SELECT pg_current_wal_insert_lsn() AS lsn');
  return row!.lsn;
}

/** Skips what was committed before that position. It never moves a slot back. */
export async function advanceSlot(sql: Sql, slot: string, position: string): Promise<void> {
  await sql.query(
    `SELECT pg_replication_slot_advance(slot_name, $2) FROM pg_replication_slots
     WHERE slot_name = $1 AND confirmed_flush_lsn < $2`,
    [slot, position],
  );
}
