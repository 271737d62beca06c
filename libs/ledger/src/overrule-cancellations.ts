import type { DeliveryKey } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { isCancelledTooLate } from './rules';

const KEYS = rowSet<DeliveryKey>({ endpoint: 'int', sequence: 'bigint' });

const OVERRULE = `
  UPDATE surehook_history.deliveries d SET status = 'succeeded' FROM ${KEYS.as('k')}
  WHERE (d.endpoint, d.sequence) = (k.endpoint, k.sequence) AND d.status = 'cancelled' AND ${isCancelledTooLate('d', 'd.run')}`;

/**
 * Marks as succeeded those of the deliveries that were cancelled too late. The fold cannot, because a cancellation is
 * a later run than the request that it failed to stop.
 */
export async function overruleCancellations(sql: Sql, deliveries: DeliveryKey[]): Promise<void> {
  await sql.query(OVERRULE, KEYS.values(deliveries));
}
