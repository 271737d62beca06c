import { countSelected, runningReplays } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';

/** How long a request, or one step of upkeep, counts a replay's deliveries. */
export const COUNT_MS = 500;

// Another copy may have counted the same stretch, and the feed may have reached the end, where it sets the total itself.
const ADD_COUNT = `
  UPDATE surehook_recovery.replays SET total = greatest($3, fed), counted_through = $4
  WHERE id = $1 AND counted_through = $2 AND fed_through < last_sequence AND status = 'running'`;

/** Goes on with the counts that were too long for their requests. */
export async function countReplays(sql: Sql): Promise<void> {
  for (const replay of await runningReplays(sql, 'counting')) {
    const { id, fed, total, fed_through, counted_through } = replay;
    // What has been fed would no longer be selected.
    const [known, above] = fed_through > counted_through! ? [fed, fed_through] : [total, counted_through!];
    const more = await countSelected(sql, { ...replay, fed_through: above }, COUNT_MS);
    await sql.query(ADD_COUNT, [id, counted_through, known + more.total, more.counted_through]);
  }
}
