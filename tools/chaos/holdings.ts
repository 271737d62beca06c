import type { Loss } from './checker';
import type { World } from './world';

/** What a Postgres holds. It is read with Surehook cut off, so nothing that Surehook does or says can shape it. */
export interface Holdings {
  events: { id: string; hash: string }[];
  endpoints: { id: string }[];
  outbox: { id: string; waiting: boolean }[];
}

export async function readHoldings({ postgres, install, outbox }: World): Promise<Holdings> {
  const { name } = install.database;
  return {
    events: await postgres.sql('SELECT id, md5(body) AS hash FROM surehook.events', name),
    endpoints: await postgres.sql('SELECT id FROM surehook.endpoints', name),
    outbox: await postgres.sql(
      'SELECT event_id AS id, dispatched_at IS NULL AS waiting FROM webhook_outbox',
      outbox.database.name,
    ),
  };
}

/** What the old Postgres held and the new one does not. */
export function lossBetween(before: Holdings, after: Holdings): Loss {
  const events = absent(before.events, after.events);
  const inputs = [...events, ...absent(absent(before.outbox, after.outbox), after.events)];
  // Surehook has to bring these back by itself, from the outbox.
  const waiting = after.outbox.filter((row) => row.waiting);
  return {
    events,
    endpoints: absent(before.endpoints, after.endpoints).map(({ id }) => id),
    toSendAgain: [...new Set(absent(inputs, waiting).map(({ id }) => id))],
  };
}

function absent<Row extends { id: string }>(rows: Row[], from: { id: string }[]): Row[] {
  const present = new Set(from.map(({ id }) => id));
  return rows.filter(({ id }) => !present.has(id));
}
