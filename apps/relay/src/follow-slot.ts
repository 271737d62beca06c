import { ensureSlot, noteSlot, type SlotPlace } from './schema/ensure-slot';
import { dropSlot, readSlot } from '#surehook/postgres';
import type { DatabaseError } from 'pg';
import type { Shipment } from './courier';
import { retainedWal, slotLag } from './metrics';
import type { Post, Reading } from './source';
import { type Insert, Tail } from './tail/tail';

export interface SlotReader extends SlotPlace {
  url: string;
  publication: string;
  /** Changes whenever the slot may have missed rows of the table, as when the table was made anew. */
  tableVersion: string;
  /** Sends the rows that may be older than the slot. */
  scan(signal: AbortSignal): Promise<void>;
  ship(inserts: Insert[]): Shipment;
}

export const RETAINED_WAL_ALARM_BYTES = 2 ** 30;

const OBJECT_IN_USE = '55006';

/** Reads a slot until `stop` aborts, unless another copy does: Postgres gives a slot to one connection at a time. */
export async function followSlot(reader: SlotReader, post: Post, stop: AbortSignal): Promise<void> {
  const { own, timeoutMs } = post;
  const { active, confirmed } = await ensureSlot(own, reader);
  if (!confirmed) throw new Error('The slot is being made, which waits for the transactions that are open');
  if (active) return;

  const onHeld = async (signal: AbortSignal): Promise<void> => {
    await post.hold();
    if ((await noteSlot(own, reader)) === reader.tableVersion) return;
    await reader.scan(signal);
    if (signal.aborted) return;
    // A copy that has meanwhile found the slot lost has asked for a scan of its own.
    await own.query('UPDATE surehook_relay.sources SET scanned = $2 WHERE name = $1 AND slot IS NOT NULL', [
      reader.source,
      reader.tableVersion,
    ]);
  };
  try {
    await new Tail({ ...reader, from: confirmed, timeoutMs, onHeld }).run(stop);
  } catch (error) {
    const { code, routine } = error as DatabaseError;
    if (code === OBJECT_IN_USE) return;
    // Each change is decoded against the catalog of its time, so a slot never gets past one made with no publication.
    if (routine === 'get_publication_oid') await replaceSlot(reader);
    throw error;
  }
}

async function replaceSlot({ sql, slot, publication }: SlotReader): Promise<void> {
  const [exists] = await sql.query('SELECT FROM pg_publication WHERE pubname = $1', [publication]);
  if (exists) await dropSlot(sql, slot);
}

export async function measureSlot({ source, slot, sql }: SlotPlace): Promise<Reading> {
  const state = await readSlot(sql, slot);
  slotLag.set({ source }, state?.lag_bytes ?? 0);
  retainedWal.set({ source }, state?.retained_bytes ?? 0);
  return { lag: state?.lag_bytes ?? null, retainedWalBytes: state?.retained_bytes ?? null };
}
