import type { Sql } from '#surehook/postgres';
import { discardInput } from '../rejected/discard-input';
import { recordOf, type RejectedRow } from '../rejected/rejected-input';
import type { Selector } from './erasure.schemas';
import { idsIn, mentions } from './mentions';

/** Each may hold 2 MiB. */
const CHUNK = 25;

interface Search {
  id: string;
  tenant_id: string;
  selector: Selector;
  searched_through: number;
}

const after = (tenant: string): string => `
  (SELECT position FROM surehook_ingest.rejected_inputs WHERE tenant_id ${tenant} AND position > $2
   ORDER BY tenant_id, position LIMIT ${CHUNK})`;

const NEXT_INPUTS = `
  SELECT * FROM surehook_ingest.rejected_inputs
  WHERE position = ANY(ARRAY(${after('= $1')} UNION ALL ${after('IS NULL')} ORDER BY position LIMIT ${CHUNK}))
  ORDER BY position`;

const ANY_ERASED = `
  SELECT FROM (SELECT erasure FROM surehook_ingest.events WHERE id = ANY($2) OR original_id = ANY($2) OFFSET 0) e
  WHERE erasure = $1 LIMIT 1`;

async function isTied(sql: Sql, row: RejectedRow, { id, tenant_id, selector }: Search): Promise<boolean> {
  const record = recordOf(row);
  // One whose tenant could not be read may be another tenant's, whose customer happens to have the same number.
  if (row.tenant_id === null && !mentions(record, tenant_id)) return false;
  const name = selector.subject ?? selector.tag;
  if (name !== undefined && mentions(record, name)) return true;
  const clashingId = /^The id (\S+) belongs to/.exec(row.reason)?.[1];
  const ids = idsIn(record).concat(clashingId ?? []);
  if (ids.some((each) => selector.event_ids?.includes(each))) return true;
  return ids.length > 0 && (await sql.query(ANY_ERASED, [id, ids])).length > 0;
}

/** Searches a chunk of the rejected inputs, and discards those about the person. `through` is absent after the last. */
export async function eraseRejected(sql: Sql, search: Search): Promise<{ removed: number; through?: number }> {
  const rows = await sql.query<RejectedRow>(NEXT_INPUTS, [search.tenant_id, search.searched_through]);
  let removed = 0;
  for (const row of rows) {
    if (!(await isTied(sql, row, search))) continue;
    await discardInput(sql, row);
    removed++;
  }
  return { removed, through: rows[CHUNK - 1]?.position };
}
