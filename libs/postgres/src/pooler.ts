import type { Connections, Sql } from './connections';

const SESSION = `SELECT pg_backend_pid() AS pid, source = 'client' AS has_our_settings
                 FROM pg_settings WHERE name = 'enable_seqscan'`;

async function sessionOf(sql: Sql): Promise<{ pid: number; has_our_settings: boolean }> {
  return (await sql.query<{ pid: number; has_our_settings: boolean }>(SESSION))[0]!;
}

/** A pooler drops the settings that a connection asked for, or serves two connections from one process of Postgres. */
export function isBehindPooler(pool: Connections): Promise<boolean> {
  return pool.session(async (sql) => {
    const { pid, has_our_settings } = await sessionOf(sql);
    return !has_our_settings || (await sessionOf(pool)).pid === pid;
  });
}
