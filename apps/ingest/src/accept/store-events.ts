import { columns, type Sql } from '#surehook/postgres';
import { traceparentOf } from '#surehook/runtime';
import type { Candidate, LockedFeed, KnownEvent, NewRow } from './number-events';

const FIND_KNOWN = {
  name: 'find_known_events',
  text: `
    SELECT wanted.tenant_id, e.*
    FROM (SELECT DISTINCT * FROM unnest($1::text[], $2::int[], $3::text[])) AS wanted (tenant_id, stream, id),
    LATERAL (SELECT id, type, sequence, accepted_at, endpoints, body FROM surehook_ingest.events
             WHERE id = wanted.id AND stream = wanted.stream LIMIT 1) e`,
};

// JSON text never holds this character, so the bodies travel as one string. An array would have every quote escaped.
const SEPARATOR = '\x1e';

const INSERT_EVENTS = {
  name: 'insert_events',
  text: `
    WITH inserted AS (
      INSERT INTO surehook_ingest.events
        (stream, sequence, accepted_at, id, original_id, type, api_version, subject, test, endpoints, traceparent, body)
      SELECT stream, sequence, to_timestamp(accepted_at / 1000), id, original_id, type, api_version, subject, test,
             endpoints::int[], traceparent, body
      FROM unnest($1::int[], $2::bigint[], $3::float8[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[],
                  $9::bool[], $10::text[], $11::text[], string_to_array($12, chr(${SEPARATOR.charCodeAt(0)})))
        AS t (stream, sequence, accepted_at, id, original_id, type, api_version, subject, test, endpoints, traceparent, body)
    )
    UPDATE surehook_ingest.streams
    SET last_sequence = ($14::bigint[])[array_position($13::int[], stream)],
        last_accepted_at = to_timestamp(($15::float8[])[array_position($13, stream)] / 1000)
    WHERE stream = ANY($13)`,
};

/** Adds to the feeds the stored events whose ids the producers gave again. */
export async function recallKnown(sql: Sql, candidates: Candidate[], feeds: Map<string, LockedFeed>): Promise<void> {
  const named = candidates.map(({ input }) => input).filter(({ id }) => id !== undefined);
  if (named.length === 0) return;
  const wanted = columns(named, 'tenantId', ({ tenantId }) => feeds.get(tenantId)!.stream, 'id');
  for (const event of await sql.query<KnownEvent & { tenant_id: string }>(FIND_KNOWN, wanted)) {
    feeds.get(event.tenant_id)!.known.set(event.id, event);
  }
}

export async function insertEvents(sql: Sql, rows: NewRow[]): Promise<void> {
  if (rows.length === 0) return;
  const values = columns(
    rows,
    ({ feed }) => feed.stream,
    'sequence',
    ({ accepted_at }) => accepted_at.getTime(),
    'id',
    ({ candidate }) => candidate.input.originalId,
    'type',
    ({ candidate }) => candidate.apiVersion,
    ({ candidate }) => candidate.input.subject,
    ({ candidate }) => candidate.input.testEndpoint !== undefined,
    ({ endpoints }) => `{${endpoints}}`,
    ({ candidate }) => traceparentOf(candidate.span),
  );
  const bodies = rows.map(({ body }) => body).join(SEPARATOR);
  const feeds = [...new Set(rows.map(({ feed }) => feed))];
  const ends = columns(feeds, 'stream', 'lastSequence', ({ acceptedAt }) => acceptedAt.getTime());
  await sql.query(INSERT_EVENTS, [...values, bodies, ...ends]);
}
