import type { OUTBOX_FIELDS, OutboxSource } from '#surehook/sources';

export type OutboxField = (typeof OUTBOX_FIELDS)[number];

export type Layout = Pick<OutboxSource, 'layout' | 'columns'>;

const DEBEZIUM: Partial<Record<OutboxField, keyof Layout['columns']>> = {
  event_id: 'id',
  event_type: 'type',
  subject: 'aggregateid',
};

/** The name of the column that holds a field, whether or not the table has it. */
export function columnOf({ layout, columns }: Layout, field: OutboxField): string {
  const usual = (layout === 'debezium' && DEBEZIUM[field]) || field;
  return columns[field] ?? columns[usual] ?? usual;
}

/** Whether `columns` says `tags: false` or `channels: false`, of a table that has that column for another use. */
export function isSwitchedOff(field: string, name: string | undefined): boolean {
  return isList(field) && name === 'false';
}

export const isList = (field: string): boolean => field === 'channels' || field === 'tags';

/** `table`, or `schema.table`, each as spelled. */
export function splitTableName(table: string): { schema?: string; name: string } {
  const dot = table.indexOf('.');
  return dot < 0 ? { name: table } : { schema: table.slice(0, dot), name: table.slice(dot + 1) };
}
