import { mayReplicate, replicationGrant, type Sql } from '#surehook/postgres';
import type { OutboxSource } from '#surehook/sources';
import { splitTableName } from './layout';
import { publicationName } from './names';

export interface ColumnDefinition {
  name: string;
  /** As SQL spells it. */
  type: string;
  /** With no length, and for a domain the type beneath it. */
  base_type: string;
  is_time: boolean;
  is_generated: boolean;
  has_default: boolean;
  not_null: boolean;
  may_select: boolean;
  may_update: boolean;
}

/** What a user's database says about an outbox. `role` and `table` are quoted for SQL. */
export interface TableDefinition {
  role: string;
  wal_level: string;
  is_standby: boolean;
  is_read_only: boolean;
  may_replicate: boolean;
  /** The statement that would let it. */
  replication_grant: string;
  may_publish: boolean;
  may_use_schema: boolean;
  oid: number;
  schema: string;
  name: string;
  table: string;
  /** `pg_class.relkind` */
  kind: string;
  is_logged: boolean;
  has_children: boolean;
  has_row_security: boolean;
  columns: ColumnDefinition[];
  /** The columns of the primary key, or of another unique index that covers every row. */
  key: string[] | null;
  /** `entry` changes when it is altered or made anew, and is null unless the table is published whole. */
  publication: { inserts: boolean; via_root: boolean; entry: string | null } | null;
}

const DEFINITION = `
  SELECT quote_ident(current_user) AS role, current_setting('wal_level') AS wal_level, pg_is_in_recovery() AS is_standby,
    current_setting('transaction_read_only')::boolean AS is_read_only,
    ${mayReplicate('current_user')} AS may_replicate, ${replicationGrant('current_user')} AS replication_grant,
    pg_has_role(c.relowner, 'USAGE')
      AND coalesce(pg_has_role(p.pubowner, 'USAGE'), has_database_privilege(current_database(), 'CREATE')) AS may_publish,
    has_schema_privilege(n.oid, 'USAGE') AS may_use_schema,
    c.oid, nspname AS schema, relname AS name, format('%I.%I', nspname, relname) AS table, relkind AS kind,
    relpersistence = 'p' AS is_logged, EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid) AS has_children,
    row_security_active(c.oid) AS has_row_security,
    (SELECT coalesce(json_agg(a), '[]') FROM (
       SELECT attname AS name, format_type(atttypid, atttypmod) AS type, base.oid::regtype::text AS base_type,
              base.oid IN ('timestamptz'::regtype, 'timestamp'::regtype) AS is_time, attgenerated <> '' AS is_generated,
              atthasdef OR attidentity <> '' AS has_default, attnotnull AS not_null,
              has_column_privilege(c.oid, attnum, 'SELECT') AS may_select,
              has_column_privilege(c.oid, attnum, 'UPDATE') AS may_update
       FROM pg_attribute, LATERAL (
         WITH RECURSIVE under (oid) AS (SELECT atttypid UNION SELECT typbasetype FROM under JOIN pg_type USING (oid))
         SELECT oid FROM under JOIN pg_type USING (oid) WHERE typtype <> 'd') base
       WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) a) AS columns,
    (SELECT json_agg(attname ORDER BY place)
     FROM pg_index, unnest(indkey::int2[]) WITH ORDINALITY AS k (number, place), pg_attribute
     WHERE indrelid = c.oid AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
       AND place <= indnkeyatts AND attrelid = c.oid AND attnum = number
     GROUP BY indexrelid, indisprimary HAVING bool_and(attnotnull)
     ORDER BY indisprimary DESC, indexrelid LIMIT 1) AS key,
    CASE WHEN p.oid IS NOT NULL THEN json_build_object('inserts', pubinsert, 'via_root', pubviaroot, 'entry',
      (SELECT r.oid || '.' || p.xmin FROM pg_publication_rel r WHERE prpubid = p.oid AND prrelid = c.oid
       -- Row filters and column lists came with Postgres 15.
       AND to_jsonb(r) ->> 'prqual' IS NULL AND to_jsonb(r) ->> 'prattrs' IS NULL)) END AS publication
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace LEFT JOIN pg_publication p ON pubname = $3
  WHERE relname = $2 AND coalesce(nspname = $1, pg_table_is_visible(c.oid))`;

/** Gives nothing if there is no such table. */
export async function readDefinition(sql: Sql, source: OutboxSource): Promise<TableDefinition | undefined> {
  const { schema, name } = splitTableName(source.table);
  const [definition] = await sql.query<TableDefinition>(DEFINITION, [schema, name, publicationName(source.name)]);
  return definition;
}
