import type { DeliveryKey } from '#surehook/domain';
import { type ErasurePart, WITHOUT_ANSWER } from '#surehook/ledger';
import { rowSet } from '#surehook/postgres';

const KEYS = rowSet<DeliveryKey>({ endpoint: 'int', sequence: 'bigint' });

const ERASE = `
  UPDATE surehook_history.attempts SET ${WITHOUT_ANSWER} WHERE ctid = ANY(ARRAY(
    SELECT made.ctid FROM ${KEYS.as('k')}, LATERAL (
      SELECT ctid FROM surehook_history.attempts WHERE endpoint = k.endpoint AND sequence = k.sequence OFFSET 0) made))`;

/** History's part of an erasure: the receivers' answers. */
export const ERASE_ANSWERS: ErasurePart = {
  progressTable: 'surehook_history.erasure_progress',
  async erase(sql, deliveries) {
    await sql.query(ERASE, KEYS.values(deliveries));
  },
};
