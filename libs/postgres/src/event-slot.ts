import type { Sql } from './connections';
import { slotPrefix } from './slots';

export const EVENT_PUBLICATION = 'surehook';

/** Its name among the relay's sources. No outbox can have it, because of the space. */
export const EVENT_STORE = 'event store';

export function eventSlotName(sql: Sql): Promise<string> {
  return slotPrefix(sql);
}
