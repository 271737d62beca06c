import type { Sql } from '#surehook/postgres';

// By name, since a service's role may not look inside the others' schemas.
const HOLDERS = `
  SELECT DISTINCT virtualtransaction AS id FROM pg_locks
  JOIN pg_class c ON c.oid = relation JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND granted
    AND n.nspname || '.' || c.relname = ANY($1) AND mode = coalesce($2, mode)`;

/** The transactions that hold a lock on any of these tables, or only those that write to one. */
export async function lockHolders(sql: Sql, tables: string[], only?: 'writers'): Promise<string[]> {
  return (await sql.query<{ id: string }>(HOLDERS, [tables, only && 'RowExclusiveLock'])).map(({ id }) => id);
}
