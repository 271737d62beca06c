import { advanceSlot, dropSlot, readSlot, walPosition } from '#surehook/postgres';
import type { DatabaseError } from 'pg';
import type { Shipment } from './courier';
import { retainedWal, slotLag } from './metrics';
import { waitForOpenWriters } from './open-writers';
import type { TurnContext, SourceLag } from './relay-source';
import { ensureSlot, noteSlot, type SlotPlace } from './schema/ensure-slot';
import { type Insert, Tail, type TailOptions } from './tail/tail';
import { CommitGate } from './visibility/commit-gate';

export interface SlotReader extends SlotPlace, Pick<TailOptions, 'failover'> {
  url: string;
  publication: string;
  /** As `notePublication` has put it on record. */
  publicationVersion: string;
  /** Changes whenever the slot may have missed rows of the table, as when the table was made anew. */
  tableVersion: string;
  /** Sends the rows that the slot may have missed. */
  scan(signal: AbortSignal): Promise<void>;
  ship(inserts: Insert[], gate: CommitGate, ending: AbortSignal): Shipment;
}

export const RETAINED_WAL_ALARM_BYTES = 2 ** 30;

const OBJECT_IN_USE = '55006';
const WAITS_FOR_WRITERS = 'The scan for missed rows waits for the transactions that are open: end the oldest';

/** Reads a slot until `stop` aborts, unless another copy does: Postgres gives a slot to one connection at a time. */
export async function followSlot(reader: SlotReader, context: TurnContext, stop: AbortSignal): Promise<void> {
  const { own, timeoutMs } = context;
  const { active, confirmed } = await ensureSlot(own, reader);
  if (!confirmed) throw new Error('The slot is being made, which waits for the transactions that are open');
  if (active) return;
  let wholeFrom: string | undefined;
  // Before the slot is taken: if Postgres took the relay for a standby, those writers could then not commit.
  if ((await noteSlot(own, reader)) !== reader.tableVersion) {
    await context.explainWait(WAITS_FOR_WRITERS, waitForOpenWriters(reader.sql, reader.publication, stop));
    wholeFrom = await walPosition(reader.sql);
  }
  if (stop.aborted) return;
  const gate = await CommitGate.open(reader.sql, context);
  const ship = (inserts: Insert[], ending: AbortSignal): Shipment => reader.ship(inserts, gate, ending);

  const onHeld = async (signal: AbortSignal): Promise<void> => {
    await context.hold();
    if ((await noteSlot(own, reader)) === reader.tableVersion) return;
    await reader.scan(signal);
    if (signal.aborted) return;
    // A copy that has meanwhile found the slot or the publication lost has asked for a scan of its own.
    await own.query(
      'UPDATE surehook_relay.sources SET scanned = $2 WHERE name = $1 AND slot IS NOT NULL AND publication_version = $3',
      [reader.source, reader.tableVersion, reader.publicationVersion],
    );
  };
  try {
    await new Tail({ ...reader, from: confirmed, timeoutMs, onHeld, ship }).run(stop);
  } catch (error) {
    const { code, routine } = error as DatabaseError;
    if (code === OBJECT_IN_USE) return;
    // Each change is decoded against the catalog of its time, so before Postgres 18 a slot never gets past one that
    // was made with no publication.
    if (routine === 'get_publication_oid') await freeSlot(reader, wholeFrom);
    throw error;
  }
}

/**
 * `wholeFrom` is the place in the log up to which a scan covers for the slot. Skipping to it keeps the later rows that
 * were deleted at once, which neither a new slot nor a scan would find.
 */
async function freeSlot({ sql, slot, publication }: SlotReader, wholeFrom?: string): Promise<void> {
  const [exists] = await sql.query('SELECT FROM pg_publication WHERE pubname = $1', [publication]);
  if (exists) await (wholeFrom ? advanceSlot(sql, slot, wholeFrom) : dropSlot(sql, slot));
}

export async function measureSlot({ source, slot, sql }: SlotPlace): Promise<SourceLag> {
  const state = await readSlot(sql, slot);
  slotLag.set({ source }, state?.lag_bytes ?? 0);
  retainedWal.set({ source }, state?.retained_bytes ?? 0);
  return { lag: state?.lag_bytes ?? null, retainedWalBytes: state?.retained_bytes ?? null };
}
