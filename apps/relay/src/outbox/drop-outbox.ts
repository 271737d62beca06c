import { OutboxDatabase, slotName } from '#surehook/outbox';
import { dropSlot, readSlot, type Sql } from '#surehook/postgres';
import { OperatorError } from '#surehook/runtime';

/** Removes an outbox's slot from the database at `url`, and forgets it. Gives the slot's name, if there was one. */
export async function dropOutboxSlot(own: Sql, name: string, url: string): Promise<string | undefined> {
  const sql = new OutboxDatabase(url);
  try {
    const slot = await slotName(sql, name);
    const state = await readSlot(sql, slot);
    if (state?.active) {
      throw new Error(`A relay reads it: take ${name} out of the sources file and restart it first`);
    }
    await dropSlot(sql, slot);
    await own.query('DELETE FROM surehook_relay.sources WHERE name = $1 AND slot = $2', [name, slot]);
    return state && slot;
  } catch (error) {
    throw new OperatorError(`Cannot drop the slot of ${name}: ${(error as Error).message}`);
  } finally {
    await sql.close();
  }
}
