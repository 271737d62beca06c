import { EVENT_STORE, eventSlotName, type Sql } from '#surehook/postgres';
import { Relay1798150000030 } from './1798150000030-relay';
import { SourcePublicationVersion1798150000130 } from './1798150000130-publication-version';
import { ensureEventPublication } from './ensure-publication';
import { ensureSlot } from './ensure-slot';

export const migrations = [Relay1798150000030, SourcePublicationVersion1798150000130];

/** The event store's slot, and first its publication: a slot cannot read what was written before that. */
export async function ensureEventSlot(sql: Sql): Promise<void> {
  await ensureEventPublication(sql);
  await ensureSlot(sql, { source: EVENT_STORE, slot: await eventSlotName(sql), sql });
}
