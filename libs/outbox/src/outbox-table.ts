import { OUTBOX_FIELDS, type OutboxSource } from '#surehook/sources';
import { columnOf, isList, isSwitchedOff, type OutboxField } from './layout';
import type { TableDefinition, ColumnDefinition } from './read-definition';

export type TableColumn = Pick<ColumnDefinition, 'name' | 'type' | 'base_type'>;

/** How to read one outbox. */
export interface OutboxTable {
  /** The source's name. */
  outbox: string;
  /** Quoted for SQL. */
  table: string;
  /** Tells its rows apart, and orders a scan. Empty if nothing does. */
  key: TableColumn[];
  /** Those that the table has. */
  fields: Partial<Record<OutboxField, TableColumn>>;
  /** For rows that name none. */
  tenant?: string;
}

export function describeTable(source: OutboxSource, definition: TableDefinition): OutboxTable {
  const column = (name: string): ColumnDefinition | undefined => definition.columns.find((each) => each.name === name);
  const fields: OutboxTable['fields'] = {};
  for (const field of OUTBOX_FIELDS) {
    const found = column(columnOf(source, field));
    if (found && isUsable(source, field, found)) fields[field] = found;
  }
  // A partitioned table often has a serial id and no primary key, which would have to hold the partition's column too.
  const id = column(source.columns.id ?? 'id');
  const key = definition.key?.map((name) => column(name)!) ?? (id?.not_null && id.has_default ? [id] : []);
  return { outbox: source.name, table: definition.table, key, fields, tenant: source.tenant_id };
}

function isUsable(source: OutboxSource, field: OutboxField, column: ColumnDefinition): boolean {
  if (field === 'created_at') return column.is_time;
  if (!isList(field)) return true;
  const named = source.columns[field];
  if (named !== undefined) return !isSwitchedOff(field, named);
  // An outbox that worked before these two were read must not stop over a column that nobody asked for.
  return column.may_select && !(column.is_generated && source.mode === 'cdc');
}

/** The fields without which a row is no event. */
export function neededFields({ tenant }: OutboxTable): OutboxField[] {
  return ['event_id', 'event_type', 'payload', ...(tenant === undefined ? (['tenant_id'] as const) : [])];
}

/** The names of the columns that a row from the log must have. Without its tenant's, it would go to the fixed tenant. */
export function neededColumns(table: OutboxTable): string[] {
  const fields = new Set<OutboxField>([...neededFields(table), 'tenant_id']);
  return [...fields].flatMap((field) => table.fields[field]?.name ?? []);
}

/** Each column that is read, once. */
export function columnsRead({ key, fields }: OutboxTable): TableColumn[] {
  return [...new Map([...key, ...Object.values(fields)].map((column) => [column.name, column])).values()];
}
