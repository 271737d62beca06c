import {
  dropSlot,
  INSUFFICIENT_PRIVILEGE,
  missingReplicationGrant,
  readSlot,
  type SlotState,
  type Sql,
} from '#surehook/postgres';
import { log, OperatorError } from '#surehook/runtime';

export interface SlotPlace {
  /** The name of the source that is read through it. */
  source: string;
  slot: string;
  /** The database that holds it. */
  sql: Sql;
}

const DUPLICATE_OBJECT = '42710';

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
  await sql.query("SELECT pg_create_logical_replication_slot($1, 'pgoutput')", [slot]).catch(async (error) => {
    const grant = error.code === INSUFFICIENT_PRIVILEGE && (await missingReplicationGrant(sql));
    if (grant) throw new OperatorError(`The role may not make a replication slot: have an administrator run ${grant}`);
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
