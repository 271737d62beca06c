import type { OutboxHead } from '#surehook/topics';
import { escapeIdentifier } from 'pg';
import { type OutboxRow, listTextOf, printedSql, textOf } from './column-text';
import type { OutboxField } from './layout';
import { columnsRead, neededColumns, type OutboxTable } from './outbox-table';

/** SQL for an array of a row's texts. Run it through `bounded`, which prints them as the log does. */
export function textsSql(table: OutboxTable): string {
  return `ARRAY[${columnsRead(table).map(({ name }) => printedSql(escapeIdentifier(name)))}]`;
}

/** Takes what `textsSql` gave. */
export function rowOf(table: OutboxTable, texts: (string | null)[]): OutboxRow {
  return Object.fromEntries(columnsRead(table).map(({ name }, at) => [name, texts[at]]));
}

/** Postgres prints a space for the `T`, an offset in hours alone, and none for a `timestamp`, which is read as UTC. */
export function toRfc3339(time: string): string {
  const iso = time.replace(' ', 'T');
  if (/[+-]\d\d$/.test(iso)) return `${iso}:00`;
  return /[+-]\d\d:\d\d$/.test(iso) ? iso : `${iso}Z`;
}

/** A needed column that the row came without: it had another name then, or the publication left it out. */
export function lackingColumn(table: OutboxTable, row: OutboxRow): string | undefined {
  return neededColumns(table).find((name) => row[name] === undefined);
}

/** The id of the event of a row that names none. */
export function defaultEventId({ outbox, row }: OutboxHead): string {
  return `${outbox}:${row}`;
}

/** Checks no value: ingest does, and keeps a bad row as a rejected input. */
export function readRow(table: OutboxTable, row: OutboxRow): { head: OutboxHead; payload: string | null } {
  const { outbox, key, fields } = table;
  const value = (field: OutboxField): string | undefined => fields[field] && textOf(row, fields[field]);
  const lacks = lackingColumn(table, row);
  const place = { outbox, row: key.map((column) => textOf(row, column)).join(',') };
  const id = value('event_id') ?? defaultEventId(place);
  const tenant_id = value('tenant_id') ?? (lacks && fields.tenant_id ? undefined : table.tenant);
  const traceparent = value('traceparent');
  // Ingest rejects it, with all its columns on record.
  if (lacks) return { head: { ...place, id, tenant_id, traceparent, lacks }, payload: JSON.stringify(row) };
  const created = value('created_at');
  const head = {
    ...place,
    tenant_id,
    type: value('event_type'),
    id,
    created: created && toRfc3339(created),
    api_version: value('api_version'),
    subject: value('subject'),
    subject_version: value('subject_version'),
    channels: fields.channels && listTextOf(row, fields.channels),
    tags: fields.tags && listTextOf(row, fields.tags),
    traceparent,
  };
  return { head, payload: value('payload') ?? null };
}
