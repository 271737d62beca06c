import {
  columnOf,
  columnsRead,
  isSwitchedOff,
  neededFields,
  type OutboxField,
  type OutboxTable,
  publicationName,
  type TableDefinition,
} from '#surehook/outbox';
import { READ_ONLY } from '#surehook/postgres';
import type { OutboxSource } from '#surehook/sources';
import { escapeIdentifier } from 'pg';
import { mendPublicationSql } from './publication-sql';

type Finding = string | false | undefined;

/** What keeps an outbox from being relayed, each with its cure. */
export function faultsOf(source: OutboxSource, definition: TableDefinition, table: OutboxTable): string[] {
  return [
    ...columnFaults(source, definition, table),
    ...accessFaults(definition, table),
    ...(source.mode === 'cdc' ? cdcFaults(source, definition, table) : pollFaults(source, table)),
  ].filter((finding) => typeof finding === 'string');
}

function columnFaults(source: OutboxSource, definition: TableDefinition, table: OutboxTable): Finding[] {
  const has = (name: string): boolean => definition.columns.some((column) => column.name === name);
  const lacks = (field: OutboxField): string =>
    `${table.table} has no column ${columnOf(source, field)}: add it, or name the one to use, as in ` +
    `columns: { ${field}: NAME }${field === 'tenant_id' ? ', or give the outbox a fixed tenant_id' : ''}`;
  const { payload, dispatched_at } = table.fields;
  const mark = definition.columns.find(({ name }) => name === dispatched_at?.name);
  return [
    ...neededFields(table).map((field) => !table.fields[field] && !source.columns[field] && lacks(field)),
    ...Object.entries(source.columns).map(
      ([field, name]) =>
        !has(name) && !isSwitchedOff(field, name) && `${table.table} has no column ${name}: correct columns.${field}`,
    ),
    table.key.length === 0 && `${table.table} has no primary key: add one, so that its rows can be told apart`,
    payload?.base_type === 'bytea' && `The column ${payload.name} is bytea: make it jsonb, json or text`,
    mark &&
      (!mark.is_time || mark.has_default || mark.not_null) &&
      `The column ${mark.name} must start as null: make it a nullable timestamptz with no default`,
  ];
}

function accessFaults(definition: TableDefinition, table: OutboxTable): Finding[] {
  const { role } = definition;
  const schema = escapeIdentifier(definition.schema);
  const read = definition.columns.filter(({ name }) => columnsRead(table).some((column) => column.name === name));
  const mark = read.find(({ name }) => name === table.fields.dispatched_at?.name);
  return [
    definition.is_standby && "The server is a standby: give the primary's url",
    mark && definition.is_read_only && !definition.is_standby && READ_ONLY,
    !definition.may_use_schema && `The role may not use the schema: run GRANT USAGE ON SCHEMA ${schema} TO ${role}`,
    read.some(({ may_select }) => !may_select) &&
      `The role may not read the table: run GRANT SELECT ON ${table.table} TO ${role}`,
    mark?.may_update === false &&
      `The role may not mark rows: run GRANT UPDATE (${escapeIdentifier(mark.name)}) ON ${table.table} TO ${role}`,
    definition.has_row_security && `Row-level security may hide rows from the role: run ALTER ROLE ${role} BYPASSRLS`,
  ];
}

function cdcFaults(source: OutboxSource, definition: TableDefinition, table: OutboxTable): Finding[] {
  const orPoll = ', or use mode: poll';
  const isTable = ['r', 'p'].includes(definition.kind);
  const publish = mendPublicationSql(publicationName(source.name), definition);
  const generated = definition.columns.filter(({ is_generated }) => is_generated).map(({ name }) => name);
  return [
    definition.wal_level !== 'logical' &&
      `wal_level is ${definition.wal_level}: run ALTER SYSTEM SET wal_level = logical and restart Postgres${orPoll}`,
    !definition.may_replicate && `The role may not replicate: run ${definition.replication_grant}${orPoll}`,
    !isTable && `${table.table} is not a table: name the table itself`,
    !definition.is_logged && `${table.table} is unlogged: run ALTER TABLE ${table.table} SET LOGGED${orPoll}`,
    definition.kind === 'r' &&
      definition.has_children &&
      `Other tables inherit from ${table.table}: list each as an outbox of its own${orPoll}`,
    ...columnsRead(table).map(
      ({ name }) =>
        generated.includes(name) && `The column ${name} is generated, so it is not replicated: use a trigger${orPoll}`,
    ),
    isTable &&
      publish &&
      !definition.may_publish &&
      `The table is not published, and the role may not publish it: as the table's owner, run ${publish}`,
  ];
}

function pollFaults(source: OutboxSource, { table, fields }: OutboxTable): Finding[] {
  const mark = escapeIdentifier(columnOf(source, 'dispatched_at'));
  return [!fields.dispatched_at && `Polling must mark rows: run ALTER TABLE ${table} ADD ${mark} timestamptz`];
}
