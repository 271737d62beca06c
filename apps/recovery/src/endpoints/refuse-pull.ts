import { Conflict } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';

const INSTEAD = {
  replay: 'Its reader gets events again by reading from an earlier place, with since or after_sequence',
  cancellation: 'Its reader gets every event of the feed that is owed to it, unless that is erased',
  'pausing or disabling': 'Its events wait until they are read; to stop its reader, delete its keys',
};

/** These act on what is sent to an endpoint, and a pull endpoint is sent nothing. */
export async function refuseForPull(sql: Sql, endpoint: number, what: keyof typeof INSTEAD): Promise<void> {
  const found = await sql.query("SELECT FROM surehook.endpoints WHERE endpoint = $1 AND destination = 'pull'", [
    endpoint,
  ]);
  if (found.length > 0) throw new Conflict('pull_endpoint', `A pull endpoint has no ${what}. ${INSTEAD[what]}`);
}
