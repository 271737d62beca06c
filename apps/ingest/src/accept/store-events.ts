import { rowSet, type Sql } from '#surehook/postgres';
import { traceparentOf } from '#surehook/runtime';
import type { Candidate, KnownEvent, LockedFeed, NewRow } from './number-events';

const WANTED = rowSet<{ tenant_id: string; stream: number; id: string }>({
  tenant_id: 'text',
  stream: 'int',
  id: 'text',
});

const FIND_KNOWN = {
  name: 'find_known_events',
  text: `
    SELECT wanted.tenant_id, e.*
    FROM (SELECT DISTINCT ${WANTED.names} FROM ${WANTED.as('w')}) wanted,
    LATERAL (SELECT id, type, sequence, accepted_at, endpoints, body FROM surehook_ingest.events
             WHERE id = wanted.id AND stream = wanted.stream LIMIT 1) e`,
};

const toColumns = ({ feed, candidate, sequence, accepted_at, id, type, endpoints, body }: NewRow) => ({
  stream: feed.stream,
  sequence,
  accepted_at,
  id,
  original_id: candidate.input.originalId,
  type,
  api_version: candidate.apiVersion,
  subject: candidate.input.subject,
  test: candidate.input.testEndpoint !== undefined,
  endpoints,
  traceparent: traceparentOf(candidate.span),
  body,
});

const EVENTS = rowSet<ReturnType<typeof toColumns>>({
  stream: 'int',
  sequence: 'bigint',
  accepted_at: 'time',
  id: 'text',
  original_id: 'text',
  type: 'text',
  api_version: 'text',
  subject: 'text',
  test: 'bool',
  endpoints: 'int[]',
  traceparent: 'text',
  body: 'json text',
});
const FEEDS = rowSet<LockedFeed>({ stream: 'int', lastSequence: 'bigint', acceptedAt: 'time' }, EVENTS.next);

// On a small table, a join alone might be planned as a walk over every feed.
const INSERT_EVENTS = {
  name: 'insert_events',
  text: `
    WITH inserted AS (INSERT INTO surehook_ingest.events (${EVENTS.names}) SELECT ${EVENTS.names} FROM ${EVENTS.as('e')})
    UPDATE surehook_ingest.streams s
    SET last_sequence = ${FEEDS.lookUp('lastSequence', 'stream', 's.stream')},
        last_accepted_at = ${FEEDS.lookUp('acceptedAt', 'stream', 's.stream')}
    WHERE stream = ANY(${FEEDS.array('stream')})`,
};

/** Adds to the feeds the stored events whose ids the producers gave again. */
export async function recallKnown(sql: Sql, candidates: Candidate[], feeds: Map<string, LockedFeed>): Promise<void> {
  const wanted = candidates.flatMap(({ input: { tenantId, id } }) =>
    id === undefined ? [] : { tenant_id: tenantId, stream: feeds.get(tenantId)!.stream, id },
  );
  if (wanted.length === 0) return;
  for (const event of await sql.query<KnownEvent & { tenant_id: string }>(FIND_KNOWN, WANTED.values(wanted))) {
    feeds.get(event.tenant_id)!.known.set(event.id, event);
  }
}

export async function insertEvents(sql: Sql, rows: NewRow[]): Promise<void> {
  if (rows.length === 0) return;
  const feeds = [...new Set(rows.map(({ feed }) => feed))];
  await sql.query(INSERT_EVENTS, [...EVENTS.values(rows.map(toColumns)), ...FEEDS.values(feeds)]);
}
