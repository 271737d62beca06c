import { columnOf, isSwitchedOff, type OutboxField, publicationName, splitTableName } from '#surehook/outbox';
import { mayReplicate, replicationGrant } from '#surehook/postgres';
import type { OutboxSource } from '#surehook/sources';
import { escapeIdentifier, escapeLiteral } from 'pg';
import { createPublicationSql } from './publication-sql';

export type OutboxPlan = Pick<OutboxSource, 'name' | 'table' | 'layout' | 'mode' | 'columns' | 'tenant_id'>;

export interface OutboxRoles {
  relay: string;
  /** The one that writes events. Without it, whoever owns the database. */
  application?: string;
}

/** The table, grants and publication of an outbox, as a script that is safe to repeat and needs no superuser. */
export function setupSql(plan: OutboxPlan, roles: OutboxRoles): string {
  const { schema, name } = splitTableName(plan.table);
  const table = [schema, name].flatMap((part) => (part ? escapeIdentifier(part) : [])).join('.');
  const role = escapeIdentifier(roles.relay);
  const application = escapeIdentifier(roles.application ?? 'pg_database_owner');
  const mark = escapeIdentifier(columnOf(plan, 'dispatched_at'));
  const marks = plan.layout === 'standard' || plan.mode === 'poll';
  const columns = columnsOf(plan, marks).map(([column, type]) => `  ${escapeIdentifier(column)} ${type}`);
  const id = escapeIdentifier(plan.columns.id ?? 'id');
  const cdc = plan.mode === 'cdc';
  return [
    `-- The outbox ${plan.name}. Run this in its database, as an administrator, or as the table's owner if it exists.`,
    schema && `CREATE SCHEMA IF NOT EXISTS ${escapeIdentifier(schema)};`,
    `CREATE TABLE IF NOT EXISTS ${table} (\n${columns.join(',\n')}\n);`,
    marks &&
      `CREATE INDEX IF NOT EXISTS ${escapeIdentifier(`${name}_pending`)} ON ${table} (${id}) WHERE ${mark} IS NULL;`,
    `\n-- Your application inserts events, and prunes them.${roles.application ? '' : ' Unless it owns the database, name it with --app-role.'}`,
    schema && `GRANT USAGE ON SCHEMA ${escapeIdentifier(schema)} TO ${application};`,
    `GRANT SELECT, INSERT, DELETE ON ${table} TO ${application};`,
    grantSequences(table, application),
    '\n-- The role of the relay. Give a new one its password with ALTER ROLE.',
    createRole(roles.relay),
    schema && `GRANT USAGE ON SCHEMA ${escapeIdentifier(schema)} TO ${role};`,
    `GRANT SELECT${marks ? `, UPDATE (${mark})` : ''} ON ${table} TO ${role};`,
    cdc && '\n-- This needs wal_level = logical. The relay makes its slot itself.',
    cdc && createPublication(publicationName(plan.name), table),
    cdc && letReplicate(roles.relay),
  ]
    .filter(Boolean)
    .join('\n');
}

function columnsOf(plan: OutboxPlan, marks: boolean): [string, string][] {
  const field = (name: OutboxField, type: string): [string, string] => [columnOf(plan, name), type];
  const { id = 'id', aggregatetype = 'aggregatetype' } = plan.columns;
  const layout: [string, string][] =
    plan.layout === 'debezium'
      ? [[id, 'uuid PRIMARY KEY'], [aggregatetype, 'text NOT NULL'], field('subject', 'text NOT NULL')]
      : [[id, 'bigserial PRIMARY KEY'], field('event_id', 'text NOT NULL UNIQUE')];
  const all = [
    ...layout,
    ...(plan.tenant_id === undefined ? [field('tenant_id', 'text NOT NULL')] : []),
    field('event_type', 'text NOT NULL'),
    field('payload', 'jsonb NOT NULL'),
    field('subject', 'text'),
    field('subject_version', 'bigint'),
    field('api_version', 'text'),
    ...(['channels', 'tags'] as const)
      .filter((name) => !isSwitchedOff(name, plan.columns[name]))
      .map((name) => field(name, 'text[]')),
    field('traceparent', 'text'),
    field('created_at', 'timestamptz NOT NULL DEFAULT now()'),
    ...(marks ? [field('dispatched_at', 'timestamptz')] : []),
  ];
  // One column may serve two fields.
  return all.filter(([name], at) => all.findIndex(([other]) => other === name) === at);
}

/** Those behind the table's serial columns. */
function grantSequences(table: string, role: string): string {
  const name = escapeLiteral(table);
  return block(`DECLARE sequence_name text; BEGIN
  FOR sequence_name IN SELECT pg_get_serial_sequence(${name}, attname) FROM pg_attribute
                WHERE attrelid = ${name}::regclass AND atthasdef LOOP
    CONTINUE WHEN sequence_name IS NULL;
    EXECUTE format('GRANT USAGE ON SEQUENCE %s TO %s', sequence_name, ${escapeLiteral(role)});
  END LOOP;
END`);
}

// The next three look first. Postgres checks the right to do a thing before it sees that the thing is done.

function createRole(name: string): string {
  const statement = `CREATE ROLE ${escapeIdentifier(name)} LOGIN`;
  return block(`BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = ${escapeLiteral(name)}) THEN ${statement}; END IF;
EXCEPTION WHEN insufficient_privilege THEN
  RAISE 'Have an administrator run this, and then run the script again: %;', ${escapeLiteral(statement)};
END`);
}

function createPublication(name: string, table: string): string {
  return block(`BEGIN
  IF NOT EXISTS (SELECT FROM pg_publication WHERE pubname = '${name}') THEN
    ${createPublicationSql(name, table)};
  END IF;
END`);
}

function letReplicate(name: string): string {
  const role = escapeLiteral(name);
  return block(`DECLARE needed text := ${replicationGrant(role)};
BEGIN
  IF NOT ${mayReplicate(role)}
  THEN EXECUTE needed; END IF;
EXCEPTION WHEN insufficient_privilege THEN
  RAISE WARNING 'All is done, except that the role may not replicate yet. Have an administrator run: %;', needed;
END`);
}

function block(body: string): string {
  return `DO ${body.includes('$$') ? escapeLiteral(body) : `$$ ${body} $$`};`;
}
