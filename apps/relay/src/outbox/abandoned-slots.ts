import { EVENT_STORE, type Sql } from '#surehook/postgres';
import type { OutboxSource } from '#surehook/sources';
import { log } from '#surehook/runtime';
import { abandonedSlots } from '../metrics';

/** A slot outlives its outbox's entry in the sources file, and keeps WAL on the user's disk until it is dropped. */
export async function announceAbandonedSlots(own: Sql, outboxes: OutboxSource[]): Promise<void> {
  const named = (mode: OutboxSource['mode']): string[] =>
    outboxes.filter((outbox) => outbox.mode === mode).map(({ name }) => name);
  // One that is not stopped is read by a relay with another sources file.
  const abandoned = await own.query<{ source: string; slot: string }>(
    `SELECT name AS source, slot FROM surehook.relay_sources
     WHERE slot IS NOT NULL AND name <> ALL ($1) AND (state = 'stopped' OR name = ANY ($2))`,
    [[EVENT_STORE, ...named('cdc')], named('poll')],
  );
  abandonedSlots.reset();
  for (const { source, slot } of abandoned) {
    abandonedSlots.set({ source }, 1);
    log.error({ source, slot }, 'nothing reads this slot, so it fills its disk: remove it with surehook outbox drop');
  }
}
