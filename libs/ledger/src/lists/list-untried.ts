import { inChunks, type Stretch } from '#surehook/domain';
import type { Connections } from '#surehook/postgres';
import { oldestSequence, STRETCHES } from '../feeds/bounds';
import { eventsIn, firstRunsOf } from '../rules';

/** By this age nearly every delivery has a fact, and so needs no row from here. Lists read younger events themselves. */
const SETTLING_MS = 20_000;
const CHUNK = 1000;

// The join leaves out the feeds that are listed to their end, before anything is looked up for each. A few events are
// read sooner than the feed is bisected.
const UNLISTED = `
  WITH behind AS MATERIALIZED (
    SELECT s.stream, s.last_sequence, s.last_accepted_at, l.listed_through
    FROM surehook.streams s LEFT JOIN surehook_history.listed_feeds l ON l.stream = s.stream AND NOT $2
    WHERE s.last_sequence > coalesce(l.listed_through, 0)
  )
  SELECT s.stream, l.above, CASE
    WHEN s.last_accepted_at < $1 THEN s.last_sequence
    WHEN s.last_sequence - l.above > ${CHUNK} THEN surehook.sequence_at(s.stream, $1) - 1
    ELSE coalesce((SELECT sequence - 1 FROM ${eventsIn('near')} e WHERE accepted_at >= $1 ORDER BY sequence LIMIT 1), s.last_sequence)
  END AS through
  FROM behind s, LATERAL (SELECT coalesce(listed_through, ${oldestSequence('s')} - 1) AS above OFFSET 0) l,
       LATERAL (SELECT s.stream, l.above, s.last_sequence AS through) near
  WHERE s.last_sequence > l.above`;

const LIST = `
  WITH stretches AS (SELECT * FROM ${STRETCHES.as('s')}),
  listed AS (
    INSERT INTO surehook_history.deliveries (endpoint, sequence, stream, run, attempt, status, updated_at)
    SELECT d.endpoint, d.sequence, s.stream, 0, 0, 'pending', e.accepted_at
    FROM stretches s, LATERAL ${eventsIn('s')} e, LATERAL ${firstRunsOf('e')} d
    ORDER BY 1, 2
    ON CONFLICT DO NOTHING
  )
  INSERT INTO surehook_history.listed_feeds AS f SELECT stream, through FROM stretches ORDER BY stream
  ON CONFLICT (stream) DO UPDATE SET listed_through = greatest(f.listed_through, excluded.listed_through)`;

/**
 * Gives a row to each delivery that has stayed without a fact. Lists by endpoint or status then need no index on the
 * events' endpoints, which every publish would pay for.
 */
export async function listUntried(
  sql: Connections,
  options: { fromStart?: boolean; signal?: AbortSignal },
): Promise<void> {
  const stretches = await sql.scan<Stretch>(UNLISTED, [new Date(Date.now() - SETTLING_MS), options.fromStart ?? false]);
  for (const chunk of inChunks(stretches, CHUNK)) {
    if (options.signal?.aborted) return;
    await sql.query(LIST, STRETCHES.values(chunk));
  }
}
