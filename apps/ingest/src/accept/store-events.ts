import { DATA_KEY } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { traceparentOf } from '#surehook/runtime';
import { hash } from 'node:crypto';
import type { Candidate, KnownEvent, LockedFeed, NewRow } from './number-events';

/** More than the longest id, type, version and subject take in a body, however they are escaped. */
const MAX_HEAD_BYTES = 8192;

interface Wanted {
  tenant_id: string;
  stream: number;
  id: string;
  /** A stored body that is longer than this cannot have the same data. */
  most_bytes: number;
}
const WANTED = rowSet<Wanted>({ tenant_id: 'text', stream: 'int', id: 'text', most_bytes: 'int' });

// A few bytes of ids can name a gigabyte of bodies. So only digests come back, and a body that is too long to match is
// not even read: Postgres knows its length without that.
const FIND_KNOWN = {
  name: 'find_known_events',
  text: `
    SELECT wanted.tenant_id, e.*
    FROM (SELECT tenant_id, stream, id, max(most_bytes) AS most_bytes FROM ${WANTED.as('w')} GROUP BY 1, 2, 3) wanted,
    LATERAL (SELECT id, type, sequence, accepted_at, cardinality(endpoints) AS endpoint_count, erasure IS NOT NULL AS erased,
                    CASE WHEN octet_length(body) <= wanted.most_bytes THEN encode(sha256(convert_to(
                      left(substr(body, strpos(body, '${DATA_KEY}') + ${DATA_KEY.length}), -1), 'UTF8')), 'hex')
                    END AS digest
             FROM surehook_ingest.events WHERE id = wanted.id AND stream = wanted.stream LIMIT 1) e`,
};
type StoredEvent = Omit<KnownEvent, 'hasData'> & { tenant_id: string; digest: string | null; erased: boolean };

const NAMES = rowSet<{ tenant_id: string; stream: number; name: string }>({
  tenant_id: 'text',
  stream: 'int',
  name: 'text',
});

// `OFFSET 0` keeps the planner on the index of names, and off a walk through the whole feed.
const FIND_TAKEN_NAMES = {
  name: 'find_taken_names',
  text: `
    SELECT w.tenant_id, w.name FROM ${NAMES.as('w')},
    LATERAL (SELECT FROM (SELECT stream FROM surehook_ingest.events WHERE original_id = w.name OFFSET 0) e
             WHERE e.stream = w.stream LIMIT 1) taken`,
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
  channels: candidate.input.channels,
  tags: candidate.input.tags,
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
  channels: 'text[]',
  tags: 'text[]',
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

const RATES = rowSet<{ stream: number; used: number; atMs: number }>({ stream: 'int', used: 'float8', atMs: 'bigint' });
const SAVE_RATES = {
  name: 'save_rates',
  text: `
    UPDATE surehook_ingest.streams s
    SET rate_used = ${RATES.lookUp('used', 'stream', 's.stream')},
        rate_counted_ms = ${RATES.lookUp('atMs', 'stream', 's.stream')}
    WHERE stream = ANY(${RATES.array('stream')})`,
};

/** Adds to the feeds the stored events whose ids the producers gave again. */
export async function recallKnown(sql: Sql, candidates: Candidate[], feeds: Map<string, LockedFeed>): Promise<void> {
  const wanted = candidates.flatMap(({ input: { tenantId, id, data } }) => {
    if (id === undefined) return [];
    // No unit of a string takes more than three bytes in UTF-8.
    return {
      tenant_id: tenantId,
      stream: feeds.get(tenantId)!.stream,
      id,
      most_bytes: data.length * 3 + MAX_HEAD_BYTES,
    };
  });
  if (wanted.length === 0) return;
  for (const { tenant_id, digest, erased, ...event } of await sql.query<StoredEvent>(
    FIND_KNOWN,
    WANTED.values(wanted),
  )) {
    // An erased event has no data to compare. As a clash, its repeat would be kept among the rejected inputs.
    const hasData = (data: string): boolean => erased || hash('sha256', data) === digest;
    feeds.get(tenant_id)!.known.set(event.id, { ...event, hasData });
  }
}

/** Adds to the feeds those of the candidates' second names that stored events have. */
export async function recallNames(sql: Sql, candidates: Candidate[], feeds: Map<string, LockedFeed>): Promise<void> {
  const wanted = candidates
    .filter(({ input }) => input.isOriginalUnique)
    .map(({ input }) => ({
      tenant_id: input.tenantId,
      stream: feeds.get(input.tenantId)!.stream,
      name: input.originalId!,
    }));
  if (wanted.length === 0) return;
  const taken = await sql.query<{ tenant_id: string; name: string }>(FIND_TAKEN_NAMES, NAMES.values(wanted));
  for (const { tenant_id, name } of taken) (feeds.get(tenant_id)!.takenNames ??= new Set()).add(name);
}

export async function insertEvents(sql: Sql, rows: NewRow[]): Promise<void> {
  if (rows.length === 0) return;
  const feeds = [...new Set(rows.map(({ feed }) => feed))];
  const rates = feeds.flatMap(({ stream, rate }) => (rate ? { stream, ...rate } : []));
  // Both are issued before anything is awaited, since the caller's COMMIT follows them down the pipeline.
  await Promise.all([
    sql.query(INSERT_EVENTS, [...EVENTS.values(rows.map(toColumns)), ...FEEDS.values(feeds)]),
    rates.length > 0 && sql.query(SAVE_RATES, RATES.values(rates)),
  ]);
}
