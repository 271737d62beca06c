import { type OutboxHead, outboxRecord } from '#surehook/topics';
import type { Parcel } from '../courier';
import type { TextRow } from '../tail/tail';
import type { OutboxField } from './layout';
import { neededFields, type OutboxTable } from './outbox-table';

/** Postgres prints a space for the `T`, an offset in hours alone, and none for a `timestamp`, which is read as UTC. */
export function toRfc3339(time: string): string {
  const iso = time.replace(' ', 'T');
  if (/[+-]\d\d$/.test(iso)) return `${iso}:00`;
  return /[+-]\d\d:\d\d$/.test(iso) ? iso : `${iso}Z`;
}

/** False for a row that was written while a column had another name. */
export function isReadable(table: OutboxTable, row: TextRow): boolean {
  return neededFields(table).every((field) => row[table.fields[field]!.name] !== undefined);
}

/** Checks no value: ingest does, and keeps a bad row as a rejected input. */
export function addRow(parcel: Parcel, topic: string, table: OutboxTable, row: TextRow): void {
  const { outbox, key, fields } = table;
  const value = (field: OutboxField): string | undefined => (fields[field] && row[fields[field].name]) ?? undefined;
  const place = key.map(({ name }) => row[name]).join(',');
  const created = value('created_at');
  const id = value('event_id') ?? `${outbox}:${place}`;
  const tenant_id = value('tenant_id') ?? table.tenant;
  const attributes = { 'surehook.outbox': outbox, 'surehook.event.id': id, 'surehook.tenant.id': tenant_id };
  const traceparent = parcel.trace(topic, value('traceparent'), attributes);
  if (!isReadable(table, row)) {
    // It has no type, so it is rejected, with all its columns on record.
    parcel.records.push(outboxRecord(topic, { outbox, row: place, id, tenant_id, traceparent }, JSON.stringify(row)));
    return;
  }
  const head: OutboxHead = {
    outbox,
    row: place,
    tenant_id,
    type: value('event_type'),
    id,
    created: created && toRfc3339(created),
    api_version: value('api_version'),
    subject: value('subject'),
    subject_version: value('subject_version'),
    traceparent,
  };
  parcel.records.push(outboxRecord(topic, head, value('payload') ?? null));
}
