import { OperatorError } from '#surehook/runtime';
import type { Sql } from './connections';

const READ_ONLY_TRANSACTION = '25006';

export const READ_ONLY =
  'The database is read-only: set default_transaction_read_only to off for it, for the role and in the URL. A managed Postgres turns that on when its disk is full';

/** Why nothing can be written, if that is so. */
export async function readOnlyFault(sql: Sql): Promise<string | undefined> {
  const [found] = await sql.query<{ standby: boolean }>(
    "SELECT pg_is_in_recovery() AS standby WHERE current_setting('transaction_read_only')::boolean",
  );
  return found && (found.standby ? 'This server is a standby: point SUREHOOK_DATABASE_URL at the primary' : READ_ONLY);
}

/** The error has the code that a write would get, and so counts as an outage: a failover looks the same. */
export async function requireWritable(sql: Sql): Promise<void> {
  const fault = await readOnlyFault(sql);
  if (fault) throw Object.assign(new OperatorError(fault), { code: READ_ONLY_TRANSACTION });
}
