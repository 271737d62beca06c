import { DATA_KEY, OPERATOR_TENANT } from '#surehook/domain';
import { feedAt, withoutQuote } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import type { Selector } from './erasure.schemas';

/** Small, since the relay's decoding stalls for as long as a transaction is big. */
const CHUNK = 1000;

export interface Selection {
  selector: Selector;
  stream: number;
  last_sequence: number;
}

function conditionOf({ subject, tag, event_ids }: Selector): [string, unknown] {
  if (subject !== undefined) return ['subject = $3 AND stream = $1', subject];
  if (tag !== undefined) return ['tags @> $3', [tag]];
  return ['id = ANY($3) OR original_id = ANY($3)', event_ids];
}

/** `OFFSET 0` keeps the planner on the selector's index, and off a walk through the whole feed. */
function selected({ selector, stream, last_sequence }: Selection): { text: string; values: unknown[] } {
  const [condition, value] = conditionOf(selector);
  const text = `
    SELECT sequence FROM (SELECT stream, sequence, erasure FROM surehook_ingest.events WHERE ${condition} OFFSET 0) e
    WHERE stream = $1 AND sequence <= $2 AND erasure IS NULL`;
  return { text, values: [stream, last_sequence, value] };
}

export async function countSelected(sql: Sql, selection: Selection): Promise<number> {
  const { text, values } = selected(selection);
  return (await sql.query<{ count: number }>(`SELECT count(*) FROM (${text}) found`, values))[0]!.count;
}

// In a body, the id, type, time and version come before the sequence; the subject and the data come after it.
const ERASED_BODY = `
  left(body, strpos(body, ',"sequence":')) || '"sequence":' || sequence || CASE WHEN test THEN ',"test":true' ELSE '' END
    || ',"erased":true${DATA_KEY}null}'`;

/** Empties a chunk of the selected events, and gives how many. */
export async function eraseEvents(sql: Sql, erasure: Selection & { id: string }): Promise<number> {
  const { text, values } = selected(erasure);
  const erased = await sql.query(
    `UPDATE surehook_ingest.events SET erasure = $4, subject = NULL, tags = NULL, body = ${ERASED_BODY}
     WHERE stream = $1 AND sequence = ANY(ARRAY(${text} LIMIT ${CHUNK})) RETURNING 1`,
    [...values, erasure.id],
  );
  return erased.length;
}

const DATA_AT = `strpos(body, '${DATA_KEY}') + ${DATA_KEY.length}`;

// Anyone may publish to that feed, so only what has a notice's very text is parsed: `jsonb` refuses some JSON.
const CLEAR_NOTICES = `
  WITH notices AS MATERIALIZED (
    SELECT sequence, left(substr(body, ${DATA_AT}), -1)::jsonb AS data FROM surehook_ingest.events
    WHERE stream = $1 AND strpos(body, '${DATA_KEY}{"url": "') > 0 AND strpos(body, '\\u0000') = 0
      AND strpos(body, '"tenant_id": ' || to_jsonb($2::text)::text) > 0
  )
  UPDATE surehook_ingest.events e SET body = left(body, ${DATA_AT} - 1) || ${withoutQuote('n.data')}::text || '}'
  FROM notices n WHERE e.stream = $1 AND e.sequence = n.sequence AND n.data <> ${withoutQuote('n.data')}`;

/** A notice quotes an endpoint's last answer without saying to which event, so all about the tenant lose the quote. */
export async function clearNotices(sql: Sql, tenantId: string): Promise<void> {
  const { stream } = await feedAt(sql, OPERATOR_TENANT, 0);
  await sql.query(CLEAR_NOTICES, [stream, tenantId]);
}
