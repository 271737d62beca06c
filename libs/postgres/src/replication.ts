import pg from 'pg';
import { connectionConfig } from './connection-config';
import { connectionCure, POOLER_CURE } from './connection-cure';
import type { Sql } from './connections';

export const INSUFFICIENT_PRIVILEGE = '42501';
const SYNTAX_ERROR = '42601';
const TIMEOUT_MS = 10_000;

// Amazon gives nobody the attribute REPLICATION, and has a role that stands for it.
// In both pieces of SQL, `role` is an expression that gives a role's name.

export const mayReplicate = (role: string): string =>
  `
  EXISTS (SELECT FROM pg_roles WHERE rolname = ${role} AND (rolreplication OR rolsuper)
          OR rolname = 'rds_replication' AND pg_has_role(${role}, oid, 'USAGE'))`.trim();

/** Gives the statement that lets the role replicate. */
export const replicationGrant = (role: string): string =>
  `
  format(CASE WHEN to_regrole('rds_replication') IS NULL THEN 'ALTER ROLE %I REPLICATION'
         ELSE 'GRANT rds_replication TO %I' END, ${role})`.trim();

/** The statement that a role needs before it can replicate, if it needs one. By default that is the session's role. */
export async function missingReplicationGrant(sql: Sql, role?: string): Promise<string | undefined> {
  const [row] = await sql.query<{ statement: string }>(
    `SELECT ${replicationGrant('who')} AS statement FROM coalesce($1::name, current_user) AS who
     WHERE NOT ${mayReplicate('who')}`,
    [role],
  );
  return row?.statement;
}

/** Why the relay could not open its replication connection to this URL, if it could not. */
export async function replicationFault(url: string): Promise<string | undefined> {
  const timeouts = { connectionTimeoutMillis: TIMEOUT_MS, query_timeout: TIMEOUT_MS };
  const client = new pg.Client({ ...connectionConfig(url), ...timeouts, replication: 'database' } as pg.ClientConfig);
  try {
    await client.on('error', () => undefined).connect();
    await client.query('IDENTIFY_SYSTEM');
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    // A pooler that ignores the request for replication hands the command to an ordinary session.
    const cure = code === SYNTAX_ERROR ? POOLER_CURE : connectionCure(error);
    return `No replication connection can be opened: ${message || code}${cure ? `. ${cure}` : ''}`;
  } finally {
    await client.end();
  }
}
