import type { Sql } from '#surehook/postgres';
import { isParked, isPulled, isRecorded, isSuperseded } from '../rules';
import { type Suspect, SUSPECTS_AT_ONCE } from './suspect';

// A retry is promised within 1 s or 1% of its due time. The second second is for clocks that differ.
// A pull endpoint has retries and replays only if release 0.1.0 took it for a URL. Workers drop those.
const OVERDUE = `
  WITH due AS MATERIALIZED (
    SELECT endpoint, sequence, run, attempt FROM surehook.deliveries d
    WHERE next_attempt_at < now() AND status = 'pending'
      AND next_attempt_at + interval '2s' + (next_attempt_at - updated_at) / 100 < now() AND NOT ${isPulled('d.endpoint')}
    UNION ALL
    SELECT endpoint, sequence, run, 0 FROM surehook.replay_items i
    WHERE follow_at IS NOT NULL AND NOT ${isRecorded('i', 'i.run', '1')} AND (cancel OR NOT ${isPulled('i.endpoint')})
  )
  SELECT * FROM (SELECT * FROM due WHERE (endpoint, sequence) > ($1, $2) ORDER BY endpoint, sequence) s
  WHERE NOT ${isParked('s', 's.run')} AND NOT ${isSuperseded('s', 's.run')}
  ORDER BY endpoint, sequence LIMIT ${SUSPECTS_AT_ONCE}`;

/** The retries that should have been made by now, and the replayed runs with no fact. It reads pending work alone. */
export async function* overdueSuspects(sql: Sql): AsyncGenerator<Suspect[]> {
  for (let after = [0, 0]; ;) {
    const suspects = await sql.query<Suspect>(OVERDUE, after);
    if (suspects.length > 0) yield suspects;
    if (suspects.length < SUSPECTS_AT_ONCE) return;
    after = [suspects.at(-1)!.endpoint, suspects.at(-1)!.sequence];
  }
}
