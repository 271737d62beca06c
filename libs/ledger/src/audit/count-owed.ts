import { inChunks } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { storedStretches, STRETCHES } from '../feeds/bounds';
import type { DeliveryStatus } from '../lists/delivery.schemas';
import { currentState, deliveriesOf, eventsIn, replayedEndpoints } from '../rules';

const CHUNK = 10_000;

// Through the events, so that a replay of one that has since been purged is owed no more.
const COUNT = `
  WITH stretches AS MATERIALIZED (SELECT *, ${replayedEndpoints('s.stream')} AS replayed FROM ${STRETCHES.as('s')})
  SELECT state.status, count(*)
  FROM stretches s, LATERAL ${eventsIn('s')} e, LATERAL ${deliveriesOf('e', 's.replayed')} d, ${currentState('d')} state
  GROUP BY 1`;

/** Every delivery of every stored event, by status. It starts from what is owed, not from what the log has seen. */
export async function countOwed(sql: Sql): Promise<Record<DeliveryStatus, number>> {
  const counts = { succeeded: 0, dead: 0, cancelled: 0, pending: 0 };
  for (const chunk of inChunks(await storedStretches(sql), CHUNK)) {
    const rows = await sql.query<{ status: DeliveryStatus; count: number }>(COUNT, STRETCHES.values(chunk));
    for (const { status, count } of rows) counts[status] += count;
  }
  return counts;
}
