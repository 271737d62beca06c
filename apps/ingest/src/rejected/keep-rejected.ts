import { columns, type Sql } from '#surehook/postgres';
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

const COLUMNS = `id, topic, partition, record_offset, record_timestamp, outbox, outbox_row,
                 tenant_id, code, reason, key, value, headers`;

const KEEP = `
  INSERT INTO surehook_ingest.rejected_inputs (${COLUMNS}, generation)
  SELECT ${COLUMNS}, coalesce(v.generation, 0)
  FROM unnest($1::text[], $2::text[], $3::int[], $4::bigint[], $5::bigint[], $6::text[], $7::text[],
              $8::text[], $9::text[], $10::text[], $11::bytea[], $12::bytea[], $13::text[])
    WITH ORDINALITY AS t (${COLUMNS}, n)
  LEFT JOIN surehook.tenant_versions v USING (tenant_id)
  ORDER BY n ON CONFLICT (id) DO NOTHING RETURNING topic, code`;

export async function keepRejected(sql: Sql, faults: (Fault & { record: InputRecord })[]): Promise<void> {
  if (faults.length === 0) return;
  const rows = faults.map(({ record, refusal, tenantId }) => ({
    ...record,
    ...originOf(record),
    tenantId,
    code: refusal.code,
    reason: reasonOf(refusal),
    headers: encodeHeaders(record.headers),
  }));
  const kept = await sql.query<{ topic: string; code: string }>(KEEP, [
    ...columns(rows, 'id', 'topic', 'partition', 'offset', 'timestamp', 'outbox', 'row'),
    ...columns(rows, 'tenantId', 'code', 'reason', 'key', 'value', 'headers'),
  ]);
  for (const labels of kept) rejected.inc(labels);
  if (kept[0]) log.warn({ count: kept.length, ...kept[0] }, 'records were rejected; GET /v1/rejected-inputs has them');
}

export function reasonOf({ message }: Error): string {
  return storable(message.slice(0, MAX_REASON_LENGTH));
}

function originOf(record: InputRecord): { id: string; outbox?: string; row?: string } {
  const head = outboxHeadOf(record);
  // The relay may send a row twice, at two offsets.
  const place = head ? [head] : [record.topic, record.partition, record.offset, record.timestamp];
  const id = `rej_${hashOf(place, record.value ?? '')}`;
  return head ? { id, outbox: storable(head.outbox), row: head.row ? storable(head.row) : undefined } : { id };
}
