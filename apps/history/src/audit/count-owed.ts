import { inChunks, type Stretch } from '#surehook/domain';
import type { DeliveryStatus } from '#surehook/http';
import { columns, type Sql } from '#surehook/postgres';

const CHUNK = 10_000;

const STORED = `
  SELECT stream, last_sequence AS through,
         coalesce((SELECT min(sequence) - 1 FROM surehook.events WHERE stream = s.stream), last_sequence) AS above
  FROM surehook.streams s`;

// Through the events, so that a replay of one that has since been purged is owed no more.
const COUNT = `
  SELECT state.status, count(*)
  FROM unnest($1::integer[], $2::bigint[], $3::bigint[]) AS s(stream, above, through), LATERAL (
    SELECT unnest(endpoints) AS endpoint, sequence FROM surehook.events
    WHERE stream = s.stream AND sequence > s.above AND sequence <= s.through
    UNION
    SELECT endpoint, sequence FROM surehook.endpoints p JOIN surehook.replay_items r USING (endpoint)
    WHERE p.stream = s.stream AND sequence > s.above AND sequence <= s.through
      AND (SELECT true FROM surehook.events e WHERE e.stream = s.stream AND e.sequence = r.sequence)
  ) owed, surehook.delivery_state(owed.endpoint, owed.sequence) state
  GROUP BY 1`;

/** Every delivery of every stored event, by status. It starts from what is owed, not from what the log has seen. */
export async function countOwed(sql: Sql): Promise<Record<DeliveryStatus, number>> {
  const counts = { succeeded: 0, dead: 0, cancelled: 0, pending: 0 };
  for (const chunk of inChunks(await sql.query<Stretch>(STORED), CHUNK)) {
    const rows = await sql.query<{ status: DeliveryStatus; count: number }>(
      COUNT,
      columns(chunk, 'stream', 'above', 'through'),
    );
    for (const { status, count } of rows) counts[status] += count;
  }
  return counts;
}
