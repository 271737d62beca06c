import type { Sql } from '#surehook/postgres';
import { addToStats, histogramOf } from './histogram';

// It adds the difference that one snapshot shows, so whatever the projection adds meanwhile is kept.
const RECOUNT = addToStats(`
  SELECT endpoint, start, duration_class, sum(succeeded), sum(failed), sum(total_ms) FROM (
    ${histogramOf('(SELECT * FROM surehook.attempts WHERE endpoint = $1) attempts')}
    UNION ALL
    SELECT endpoint, start, duration_class, -succeeded, -failed, -total_ms FROM surehook_history.stats WHERE endpoint = $1
  ) parts
  GROUP BY 1, 2, 3 HAVING (sum(succeeded), sum(failed), sum(total_ms)) <> (0, 0, 0)`);

/** Makes the stats agree with the attempts that are stored. */
export async function recountStats(sql: Sql): Promise<void> {
  for (const { endpoint } of await sql.query('SELECT endpoint FROM surehook.endpoints'))
    await sql.query(RECOUNT, [endpoint]);
}
