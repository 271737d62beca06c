import type { Sql } from './connections';
import { ensureSlot, slotPrefix } from './slots';

export const EVENT_PUBLICATION = 'surehook';

/** Its name among the relay's sources. No outbox can have it, because of the space. */
export const EVENT_STORE = 'event store';

export function eventSlotName(sql: Sql): Promise<string> {
  return slotPrefix(sql);
}

export async function ensureEventSlot(sql: Sql): Promise<void> {
  await ensureSlot(sql, { source: EVENT_STORE, slot: await eventSlotName(sql), sql });
}
