import type { AttemptKey, DeliveryKey, Shaping } from '#surehook/domain';
import { type ErasurePart, WITHOUT_ANSWER, WITHOUT_BARE_ANSWER } from '#surehook/ledger';
import { rowSet, type Sql } from '#surehook/postgres';

const KEYS = rowSet<DeliveryKey>({ endpoint: 'int', sequence: 'bigint' });

const eraseIn = (table: string, assignments: string): string => `
  UPDATE ${table} SET ${assignments} WHERE ctid = ANY(ARRAY(
    SELECT made.ctid FROM ${KEYS.as('k')}, LATERAL (
      SELECT ctid FROM ${table} WHERE endpoint = k.endpoint AND sequence = k.sequence AND started_at IS NOT NULL OFFSET 0) made))`;

const ERASE = `
  WITH firsts AS (${eraseIn('surehook_history.deliveries', WITHOUT_BARE_ANSWER)}), erased AS (
    ${eraseIn('surehook_history.attempts', WITHOUT_ANSWER)}
    RETURNING endpoint, sequence, started_at, shaping::json -> 'batch' AS batch
  )
  SELECT * FROM erased WHERE batch IS NOT NULL`;

/** An attempt that was made in a batch. */
type Member = DeliveryKey & { started_at: Date; batch: NonNullable<Shaping['batch']> };

// No index finds a batch. Its members are in order of sequence, so each walk ends once it has all on its side.
const others = (side: '<' | '>', count: string): string => `(
  SELECT ctid FROM surehook_history.attempts
  WHERE endpoint = $1 AND sequence ${side} $2 AND started_at = $3 AND shaping::json -> 'batch' ->> 'id' = $4
  ORDER BY sequence ${side === '<' ? 'DESC' : 'ASC'} LIMIT ${count})`;

const ERASE_OTHERS = `
  UPDATE surehook_history.attempts SET ${WITHOUT_ANSWER}
  WHERE ctid = ANY(ARRAY(${others('<', '$5')} UNION ALL ${others('>', '$6')}))`;

/** A batch has one answer, which is logged with every member. */
async function eraseInBatches(sql: Sql, members: Member[]): Promise<void> {
  // With a sort, each walk would read all of the endpoint's attempts.
  await sql.query('SET LOCAL enable_sort = off');
  const requests = new Map(members.map((each) => [`${each.endpoint} ${each.batch.id} ${+each.started_at}`, each]));
  for (const { endpoint, sequence, started_at, batch } of requests.values()) {
    const [before, after] = [batch.position - 1, batch.size - batch.position];
    await sql.query(ERASE_OTHERS, [endpoint, sequence, started_at, batch.id, before, after]);
  }
}

const ERASE_ONE = `
  WITH first AS (
    UPDATE surehook_history.deliveries SET ${WITHOUT_BARE_ANSWER}
    WHERE (endpoint, sequence, started_at, 1, 1) = ($1, $2, $3, $4, $5)
  )
  UPDATE surehook_history.attempts SET ${WITHOUT_ANSWER}
  WHERE (endpoint, sequence, started_at, run, attempt) = ($1, $2, $3, $4, $5)`;

/** Erases what the receiver answered to one attempt, and so to the rest of its batch. */
export async function eraseAnswer(sql: Sql, key: AttemptKey, batch?: Member['batch']): Promise<void> {
  await sql.query(ERASE_ONE, [key.endpoint, key.sequence, key.started_at, key.run, key.attempt]);
  if (batch) await eraseInBatches(sql, [{ ...key, batch }]);
}

/** History's part of an erasure: the receivers' answers. */
export const ERASE_ANSWERS: ErasurePart = {
  progressTable: 'surehook_history.erasure_progress',
  async erase(sql, deliveries) {
    const members = await sql.query<Member>(ERASE, KEYS.values(deliveries));
    if (members.length > 0) await eraseInBatches(sql, members);
  },
};
