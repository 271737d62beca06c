import { quoteName } from '../sql';
import { dataText, newEventId, type OutgoingEvent } from './outgoing-event';
import { activeTraceparent } from './trace-context';

/** A `pg` client, or TypeORM's `EntityManager` or `QueryRunner`, inside a transaction. */
export interface Transaction {
  query(text: string, values?: unknown[]): Promise<unknown>;
}

export interface OutboxEvent extends Omit<
  OutgoingEvent,
  'tenant_id' | 'original_id' | 'content_type' | 'endpoint_ids'
> {
  /** Left out for an outbox with no tenant column. */
  tenant_id?: string;
  /** The active OpenTelemetry span's by default. */
  traceparent?: string;
}

/** Writes the event to the outbox, to be sent if and only if `tx` commits. Gives its id. */
export async function enqueue(
  tx: Transaction,
  event: OutboxEvent,
  { table = 'webhook_outbox' }: { table?: string } = {},
): Promise<string> {
  const { id = newEventId(), type, data, created, tenant_id, api_version, subject, subject_version } = event;
  const name = quoteName(table);
  const columns = Object.entries({
    event_id: id,
    event_type: type,
    payload: dataText(data),
    created_at: created,
    tenant_id,
    api_version,
    subject,
    subject_version,
    channels: event.channels,
    tags: event.tags,
    traceparent: event.traceparent ?? (await storableTraceparent(tx, name)),
  }).filter(([, value]) => value !== undefined);
  await tx.query(
    `INSERT INTO ${name} (${columns.map(([column]) => column)}) VALUES (${columns.map((_, at) => `$${at + 1}`)})`,
    columns.map(([, value]) => value),
  );
  return id;
}

// The column is optional, and turning tracing on must not start to fail the transactions of a table without it.
async function storableTraceparent(tx: Transaction, table: string): Promise<string | undefined> {
  const traceparent = activeTraceparent();
  if (!traceparent) return undefined;
  const found = (await tx.query(
    "SELECT attname FROM pg_attribute WHERE attrelid = $1::regclass AND attname = 'traceparent'",
    [table],
  )) as unknown[] | { rows: unknown[] };
  return (Array.isArray(found) ? found : found.rows).length > 0 ? traceparent : undefined;
}
