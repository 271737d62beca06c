import type { Sql } from '#surehook/postgres';

/**
 * Changes with each start of Postgres, each failover and each restore. After one of those, a sequence or an endpoint's
 * number that was read before it may name something else.
 */
export async function readIncarnation(sql: Sql): Promise<string> {
  const [row] = await sql.query<{ incarnation: string }>(
    `SELECT pg_postmaster_start_time() || ' ' || 'surehook.events'::regclass::oid AS incarnation`,
  );
  return row!.incarnation;
}
