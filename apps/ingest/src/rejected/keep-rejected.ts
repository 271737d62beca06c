import { generationOf } from '#surehook/ledger';
import { rowSet, type Sql } from '#surehook/postgres';
import { log } from '#surehook/runtime';
import { Counter } from 'prom-client';
import { type InputRecord, outboxHeadOf } from '../topics/input-record';
import type { Fault } from '../topics/read-input';
import { hashOf, storable } from '../usable-id';
import { encodeHeaders } from './rejected-input';

const MAX_REASON_LENGTH = 2000;

const rejected = new Counter({
  name: 'surehook_rejected_inputs_total',
  help: 'Kafka records and outbox rows that were no valid event',
  labelNames: ['topic', 'code'],
});

const ROWS = rowSet<ReturnType<typeof toRow>>({
  id: 'text',
  topic: 'text',
  partition: 'int',
  record_offset: 'bigint',
  record_timestamp: 'bigint',
  outbox: 'text',
  outbox_row: 'text',
  tenant_id: 'text',
  code: 'text',
  reason: 'text',
  key: 'bytea',
  value: 'bytea',
  headers: 'text',
});

const KEEP = `
  INSERT INTO surehook_ingest.rejected_inputs (${ROWS.names}, generation)
  SELECT ${ROWS.names}, ${generationOf('r.tenant_id')} FROM ${ROWS.as('r')}
  WHERE NOT EXISTS (SELECT FROM surehook_ingest.discarded_inputs discarded WHERE discarded.id = r.id)
  ORDER BY place ON CONFLICT (id) DO NOTHING RETURNING topic, code`;

const toRow = ({ record, refusal, tenantId }: Fault & { record: InputRecord }) => ({
  ...record,
  ...originOf(record),
  record_offset: record.offset,
  record_timestamp: record.timestamp,
  tenant_id: tenantId,
  code: refusal.code,
  reason: reasonOf(refusal),
  headers: encodeHeaders(record.headers),
});

export async function keepRejected(sql: Sql, faults: (Fault & { record: InputRecord })[]): Promise<void> {
  if (faults.length === 0) return;
  const kept = await sql.query<{ topic: string; code: string }>(KEEP, ROWS.values(faults.map(toRow)));
  for (const labels of kept) rejected.inc(labels);
  if (kept[0]) log.warn({ count: kept.length, ...kept[0] }, 'records were rejected; GET /v1/rejected-inputs has them');
}

export function reasonOf({ message }: Error): string {
  return storable(message.slice(0, MAX_REASON_LENGTH));
}

export function originOf(record: InputRecord): { id: string; outbox?: string; outbox_row?: string } {
  const head = outboxHeadOf(record);
  // The relay may send a row twice: at another offset, and in another trace.
  const place = head
    ? [head.outbox, head.row, head.id, head.type]
    : [record.topic, record.partition, record.offset, record.timestamp];
  const id = `rej_${hashOf(place, record.value ?? '')}`;
  return head ? { id, outbox: storable(head.outbox), outbox_row: head.row ? storable(head.row) : undefined } : { id };
}
