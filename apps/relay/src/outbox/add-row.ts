import { type OutboxHead, outboxRecord } from '#surehook/topics';
import type { Parcel } from '../courier';
import type { TextRow } from '../tail/tail';
import { textOf } from './column-text';
import type { OutboxField } from './layout';
import { neededColumns, type OutboxTable } from './outbox-table';

/** Postgres prints a space for the `T`, an offset in hours alone, and none for a `timestamp`, which is read as UTC. */
export function toRfc3339(time: string): string {
  const iso = time.replace(' ', 'T');
  if (/[+-]\d\d$/.test(iso)) return `${iso}:00`;
  return /[+-]\d\d:\d\d$/.test(iso) ? iso : `${iso}Z`;
}

/** A needed column that the row came without: it had another name then, or the publication left it out. */
export function lackingColumn(table: OutboxTable, row: TextRow): string | undefined {
  return neededColumns(table).find((name) => row[name] === undefined);
}

/** Checks no value: ingest does, and keeps a bad row as a rejected input. */
export function addRow(parcel: Parcel, topic: string, table: OutboxTable, row: TextRow): void {
  const { outbox, key, fields } = table;
  const value = (field: OutboxField): string | undefined => fields[field] && textOf(row, fields[field]);
  const lacks = lackingColumn(table, row);
  const place = key.map((column) => textOf(row, column)).join(',');
  const created = value('created_at');
  const id = value('event_id') ?? `${outbox}:${place}`;
  const tenant_id = value('tenant_id') ?? (lacks && fields.tenant_id ? undefined : table.tenant);
  const attributes = { 'surehook.outbox': outbox, 'surehook.event.id': id, 'surehook.tenant.id': tenant_id };
  const traceparent = parcel.trace(topic, value('traceparent'), attributes);
  if (lacks) {
    // Ingest rejects it, with all its columns on record.
    const head = { outbox, row: place, id, tenant_id, traceparent, lacks };
    parcel.records.push(outboxRecord(topic, head, JSON.stringify(row)));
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
