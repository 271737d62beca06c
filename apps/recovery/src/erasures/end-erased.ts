import { deliveryId, OPERATOR_TENANT } from '#surehook/domain';
import { type ErasurePart, hasEvent, plainError, withoutQuote } from '#surehook/ledger';
import { startRuns } from '../deliveries/start-runs';

// The stored answer to a replay or a cancellation has the event's subject. Without it, a repeat of the request
// goes on as after a crash: it finds its work done, and answers with the delivery as it is now.
const FORGET_ANSWERS = `
  UPDATE surehook_recovery.keyed_requests SET answer = NULL, claimed_until = now() WHERE resource = ANY($1)`;

// Health does not record which event its last answer was to, so all of the tenant's endpoints lose theirs.
const CLEAR_HEALTH = `
  UPDATE surehook_recovery.endpoint_states SET last_response_body = NULL, last_error = ${plainError('last_error')}
  WHERE endpoint = ANY(ARRAY(
    SELECT endpoint FROM surehook_recovery.endpoint_states WHERE endpoint = ANY($1) ORDER BY endpoint FOR UPDATE))`;

const CLEAR_MAIL = `
  UPDATE surehook_recovery.notices SET notice = jsonb_set(notice, '{data}', ${withoutQuote("(notice -> 'data')")})
  WHERE endpoint = ANY($1)`;

// Ingest clears the notices that it has stored, and would miss one that is still in Kafka. One that has not arrived
// after an hour was rejected, and must not hold the erasure up for ever.
const NOTICES_UNDER_WAY = `
  SELECT FROM surehook_recovery.outbox o
  WHERE payload ->> 'tenant_id' = $1 AND created_at > now() - interval '1 hour' AND payload <> ${withoutQuote('payload')}
    AND NOT ${hasEvent(`'${OPERATOR_TENANT}'`, 'o.event_id')} LIMIT 1`;

const CLEAR_OUTBOX = `
  UPDATE surehook_recovery.outbox SET payload = ${withoutQuote('payload')} WHERE payload ->> 'tenant_id' = $1`;

/** Recovery's part of an erasure: the deliveries that could still be sent, and the answers in health and notices. */
export const END_ERASED: ErasurePart = {
  progressTable: 'surehook_recovery.erasure_progress',

  async erase(sql, deliveries) {
    // A dead letter that can never be replayed would stay in its list for good.
    const unsent = deliveries.filter(({ status }) => status === 'pending' || status === 'dead');
    await startRuns(
      sql,
      unsent.map(({ endpoint, sequence, run }) => ({ endpoint, sequence, after: run })),
      { kind: 'cancel' },
    );
    await sql.query(FORGET_ANSWERS, [deliveries.map(deliveryId)]);
  },

  async finish(sql, { tenant_id, events, endpoints }) {
    if (events === 0) return true;
    await sql.query(CLEAR_HEALTH, [endpoints]);
    await sql.query(CLEAR_MAIL, [endpoints]);
    if ((await sql.query(NOTICES_UNDER_WAY, [tenant_id])).length > 0) return false;
    await sql.query(CLEAR_OUTBOX, [tenant_id]);
    return true;
  },
};
