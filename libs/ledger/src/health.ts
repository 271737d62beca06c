import type { Sql } from '#surehook/postgres';
import { isDismissed } from './endpoints';

const STATES =
  'surehook.endpoint_states s JOIN surehook.endpoints p ON p.endpoint = s.endpoint AND p.deleted_at IS NULL';
const IS_FAILING = "s.status = 'enabled' AND s.failure_streak > 0";

/** How many endpoints are failing or disabled, and how many deliveries are dead, over all tenants. */
export async function countTrouble(sql: Sql): Promise<Record<'failing' | 'disabled' | 'dead', number>> {
  const [counts] = await sql.query<Record<'failing' | 'disabled' | 'dead', number>>(`
    SELECT count(*) FILTER (WHERE ${IS_FAILING}) AS failing, count(*) FILTER (WHERE s.status = 'disabled') AS disabled,
      (SELECT count(*) FROM surehook.deliveries d WHERE status = 'dead' AND NOT ${isDismissed('d.endpoint')}) AS dead
    FROM ${STATES} WHERE s.failure_streak > 0 OR s.status = 'disabled'`);
  return counts!;
}

export interface Streak {
  tenant_id: string;
  endpoint_id: string;
  failure_streak: number;
  seconds: number;
}

export function longestStreaks(sql: Sql, count: number): Promise<Streak[]> {
  return sql.query(
    `SELECT p.tenant_id, p.id AS endpoint_id, s.failure_streak, date_part('epoch', now() - s.failing_since) AS seconds
     FROM ${STATES} WHERE ${IS_FAILING} ORDER BY s.failure_streak DESC LIMIT $1`,
    [count],
  );
}
