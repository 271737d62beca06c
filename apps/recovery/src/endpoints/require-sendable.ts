import { Conflict } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';

/** A replay that could only end as it began is refused, with the cure. */
export async function requireSendable(sql: Sql, endpoint: number): Promise<void> {
  const [found] = await sql.query<{ status: string }>(
    'SELECT status FROM surehook.endpoints WHERE endpoint = $1 AND deleted_at IS NULL',
    [endpoint],
  );
  if (!found) throw new Conflict('endpoint_deleted', 'The endpoint has been deleted');
  if (found.status === 'disabled') {
    throw new Conflict('endpoint_disabled', 'The endpoint is disabled: enable it first, or enable it with a replay');
  }
}
