import type { DeliveryKey } from '#surehook/domain';
import { FEED_RANGES, type Sweep } from '#surehook/ledger';
import { rowSet, type Sql } from '#surehook/postgres';

const RANGES = FEED_RANGES.as('r');
const DELIVERIES = rowSet<DeliveryKey>({ endpoint: 'int', sequence: 'bigint' });

const ADVANCE = `
  WITH cursors AS (
    INSERT INTO surehook_recovery.repair_cursors AS c
    SELECT stream, max(through) FROM ${RANGES} WHERE endpoint IS NULL GROUP BY stream ORDER BY stream
    ON CONFLICT (stream) DO UPDATE SET checked_through = greatest(c.checked_through, excluded.checked_through)
  )
  UPDATE surehook_recovery.repair_rechecks k SET first_sequence = done.through + 1
  FROM (SELECT endpoint, min(above) AS above, max(through) AS through FROM ${RANGES} GROUP BY endpoint) done
  WHERE k.endpoint = done.endpoint AND k.first_sequence = done.above + 1`;

const RECHECK = `
  INSERT INTO surehook_recovery.repair_rechecks AS k
  SELECT endpoint, min(sequence), max(sequence) FROM ${DELIVERIES.as('u')}
  GROUP BY endpoint ORDER BY endpoint
  ON CONFLICT (endpoint) DO UPDATE SET first_sequence = least(k.first_sequence, excluded.first_sequence),
    last_sequence = greatest(k.last_sequence, excluded.last_sequence)`;

/** Call it in a transaction. */
export async function markChecked(sql: Sql, { ranges, unheard }: Sweep): Promise<void> {
  await sql.query("SELECT pg_advisory_xact_lock(hashtext('surehook repair cursors'))");
  await sql.query(ADVANCE, FEED_RANGES.values(ranges));
  await sql.query('DELETE FROM surehook_recovery.repair_rechecks WHERE first_sequence > last_sequence');
  await sql.query(RECHECK, DELIVERIES.values(unheard));
}
