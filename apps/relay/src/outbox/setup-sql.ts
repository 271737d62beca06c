import { columnOf, type OutboxField, publicationName, splitTableName } from '#surehook/outbox';
import type { OutboxSource } from '#surehook/sources';
import { escapeIdentifier, escapeLiteral } from 'pg';
import { createPublicationSql } from './publication-sql';

export type OutboxPlan = Pick<OutboxSource, 'name' | 'table' | 'layout' | 'mode' | 'columns' | 'tenant_id'>;

/** The table, grants and publication of an outbox, as a script that is safe to repeat. */
export function setupSql(plan: OutboxPlan, roleName: string): string {
  const { schema, name } = splitTableName(plan.table);
  const table = [schema, name].flatMap((part) => (part ? escapeIdentifier(part) : [])).join('.');
  const role = escapeIdentifier(roleName);
  const mark = escapeIdentifier(columnOf(plan, 'dispatched_at'));
  const marks = plan.layout === 'standard' || plan.mode === 'poll';
  const columns = columnsOf(plan, marks).map(([column, type]) => `  ${escapeIdentifier(column)} ${type}`);
  const id = escapeIdentifier(plan.columns.id ?? 'id');
  const cdc = plan.mode === 'cdc';
  return [
    `-- The outbox ${plan.name}. Run this in its database, as an administrator.`,
    schema && `CREATE SCHEMA IF NOT EXISTS ${escapeIdentifier(schema)};`,
    `CREATE TABLE IF NOT EXISTS ${table} (\n${columns.join(',\n')}\n);`,
    marks &&
      `CREATE INDEX IF NOT EXISTS ${escapeIdentifier(`${name}_pending`)} ON ${table} (${id}) WHERE ${mark} IS NULL;`,
    '\n-- The role of the relay. Give a new one its password with ALTER ROLE.',
    unlessThere(`CREATE ROLE ${role} LOGIN`),
    schema && `GRANT USAGE ON SCHEMA ${escapeIdentifier(schema)} TO ${role};`,
    `GRANT SELECT${marks ? `, UPDATE (${mark})` : ''} ON ${table} TO ${role};`,
    cdc && `ALTER ROLE ${role} REPLICATION;`,
    cdc && '\n-- This needs wal_level = logical. The relay makes its slot itself.',
    cdc && unlessThere(createPublicationSql(publicationName(plan.name), table)),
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
    field('traceparent', 'text'),
    field('created_at', 'timestamptz NOT NULL DEFAULT now()'),
    ...(marks ? [field('dispatched_at', 'timestamptz')] : []),
  ];
  // One column may serve two fields.
  return all.filter(([name], at) => all.findIndex(([other]) => other === name) === at);
}

/** Roles and publications have no IF NOT EXISTS. */
function unlessThere(statement: string): string {
  const body = `BEGIN ${statement}; EXCEPTION WHEN duplicate_object THEN NULL; END`;
  return `DO ${body.includes('$$') ? escapeLiteral(body) : `$$ ${body} $$`};`;
}
