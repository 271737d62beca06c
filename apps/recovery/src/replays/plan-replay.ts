import type { Sql } from '#surehook/postgres';
import { newId } from '#surehook/runtime';
import type { NewReplay } from './replay-schemas';
import { countSelected, type Selection } from './selection';

export type ReplayPlan = Selection & { since: Date | null; until: Date | null; total: number };

// An endpoint has no feed until its tenant's first event.
const BOUNDS = `
  SELECT coalesce(p.stream, 0) AS stream, date_trunc('milliseconds', clock_timestamp()) AS created_at,
    coalesce(greatest((SELECT min(sequence) FROM surehook.events WHERE stream = p.stream),
                      surehook.sequence_at(p.stream, $2)) - 1, 0) AS fed_through,
    coalesce(surehook.sequence_at(p.stream, $3) - 1, s.last_sequence, 0) AS last_sequence
  FROM (SELECT (SELECT stream FROM surehook.endpoints WHERE endpoint = $1)) p LEFT JOIN surehook.streams s USING (stream)`;

/** Turns times into sequences, and counts. Events that are accepted later are no part of the replay. */
export async function planReplay(
  sql: Sql,
  endpoint: number,
  wanted: Pick<NewReplay, 'include' | 'type' | 'since' | 'until'>,
): Promise<ReplayPlan> {
  const { include, type = null, since = null, until = null } = wanted;
  const [bounds] = await sql.query<Omit<Selection, 'endpoint' | 'include' | 'type'>>(BOUNDS, [endpoint, since, until]);
  const selection = { ...bounds!, endpoint, include, type };
  return { ...selection, since, until, total: await countSelected(sql, selection) };
}

/** Gives the id. One that is to `catchUp` feeds nothing until the delivery log shows all that has happened so far. */
export async function saveReplay(sql: Sql, plan: ReplayPlan, { catchUp = false } = {}): Promise<string> {
  const id = newId('rpl');
  const { endpoint, include, type, since, until, total, fed_through, last_sequence, created_at } = plan;
  await sql.query(
    `INSERT INTO surehook_recovery.replays
       (id, endpoint, include, type, since, until, total, fed_through, last_sequence, created_at, catch_up_to)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, CASE WHEN $11 THEN clock_timestamp() END)`,
    [id, endpoint, include, type, since, until, total, fed_through, last_sequence, created_at, catchUp],
  );
  return id;
}
