import type { Sql } from '#surehook/postgres';
import { originOf } from './keep-rejected';
import { recordOf, type RejectedRow } from './rejected-input';

const DISCARD = `
  WITH deleted AS (DELETE FROM surehook_ingest.rejected_inputs WHERE id = $1)
  INSERT INTO surehook_ingest.discarded_inputs VALUES ($1), ($2) ON CONFLICT DO NOTHING`;

/** Removes a rejected input, so that it is not kept again when it is read again. */
export async function discardInput(sql: Sql, row: RejectedRow): Promise<void> {
  // The record would get another id today if a retry has renewed it, or release 0.1.0 kept it.
  await sql.query(DISCARD, [row.id, originOf(recordOf(row)).id]);
}
