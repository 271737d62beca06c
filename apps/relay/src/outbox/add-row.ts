import { type OutboxTable, readRow } from '#surehook/outbox';
import { outboxRecord } from '#surehook/topics';
import type { Parcel } from '../courier';
import type { TextRow } from '../tail/tail';

export function addRow(parcel: Parcel, topic: string, table: OutboxTable, row: TextRow): void {
  const { head, payload } = readRow(table, row);
  const traceparent = parcel.trace(topic, head.traceparent ?? undefined, {
    'surehook.outbox': head.outbox,
    'surehook.event.id': head.id ?? undefined,
    'surehook.tenant.id': head.tenant_id ?? undefined,
  });
  parcel.records.push(outboxRecord(topic, { ...head, traceparent }, payload));
}
