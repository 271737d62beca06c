import type { Interests } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { oldestSequence } from '../feeds/bounds';
import { hasType, inChannel, Parameters } from '../lists/in-index-order';
import { currentState, eventAt, hadReplays, isErased, isOwed, isSwept, latestRun, wasTriedSince } from '../rules';
import { type Candidate, keepWanted } from './filter-candidates';

export const INCLUDES = ['dead', 'failed', 'undelivered', 'missing', 'succeeded', 'owed', 'all'] as const;

/** Which of an endpoint's deliveries a bulk replay has yet to take. */
export interface Selection extends Interests {
  endpoint: number;
  stream: number;
  include: (typeof INCLUDES)[number];
  type: string | null;
  channel: string | null;
  event_id: string | null;
  since: Date | null;
  fed_through: number;
  last_sequence: number;
  /** A delivery that has had a run started since then is left alone, so nothing is taken twice. */
  created_at: Date;
}

const STATUS = `(SELECT status FROM ${currentState('d')})`;

/** SQL on a delivery `d` and its event `e`. Of `missing` and `all`, what is not owed is then left to the endpoint's interests. */
export const INCLUDED: Record<Selection['include'], string> = {
  dead: `${STATUS} = 'dead'`,
  // A retry that is due goes by itself, and a replay would send it twice.
  failed: `(SELECT status = 'dead' OR next_attempt_at > now() FROM ${currentState('d')})`,
  undelivered: `${isOwed('d', 'e')} AND ${STATUS} <> 'succeeded'`,
  missing: `(NOT ${isOwed('d', 'e')} OR ${STATUS} = 'dead'
    AND NOT EXISTS (SELECT FROM surehook.attempts made WHERE made.endpoint = d.endpoint AND made.sequence = d.sequence))`,
  succeeded: `${STATUS} = 'succeeded'`,
  owed: isOwed('d', 'e'),
  all: 'true',
};

/** These may be a few among millions of events, so they are read from the log's index of statuses. */
const LOGGED_AS: Partial<Record<Selection['include'], string[]>> = { dead: ['dead'], failed: ['dead', 'pending'] };

/** A query for each status, if the selection is one of those. */
export const loggedCandidates = ({ include }: Selection, endpoint: string): string[] | undefined =>
  LOGGED_AS[include]?.map(
    (status) => `SELECT * FROM surehook.deliveries WHERE endpoint = ${endpoint} AND status = '${status}'`,
  );

/** One call reads at most this many events, however few of them are wanted. */
const SCAN_EVENTS = 50_000;

/** For a filter, bodies are read this many at a time, and about this much of them in one call. */
export const FILTERED = { pageSize: 1000, charactersToFeed: 8 * 2 ** 20, charactersToCount: 64 * 2 ** 20 };

// Channels are left out unless they matter, since they would split a count into many more groups.
export const candidateColumns = ({ channels }: Selection): string =>
  `${isOwed('d', 'e')} AS owed, e.type, e.api_version, ${channels ? 'e.channels' : 'NULL::text[]'} AS channels`;

export const readsBodies = ({ include, filter }: Selection): boolean =>
  ['missing', 'all'].includes(include) && Boolean(filter);

// An endpoint has no feed until its tenant's first event.
const BOUNDS = `
  SELECT coalesce(p.stream, 0) AS stream, p.event_types, p.api_versions, p.channels, p.filter,
    date_trunc('milliseconds', clock_timestamp()) AS created_at,
    coalesce(greatest(${oldestSequence('s')}, surehook.sequence_at(p.stream, $2)) - 1, 0) AS fed_through,
    coalesce(surehook.sequence_at(p.stream, $3) - 1, s.last_sequence, 0) AS last_sequence
  FROM (SELECT) one LEFT JOIN surehook.endpoints p ON p.endpoint = $1 LEFT JOIN surehook.streams s USING (stream)`;

/** Turns times into sequences. Events that are accepted later are no part of the selection. */
export async function select(
  sql: Sql,
  wanted: Pick<Selection, 'endpoint' | 'include' | 'type' | 'channel' | 'event_id'>,
  { since, until }: { since: Date | null; until: Date | null },
): Promise<Selection> {
  const [bounds] = await sql.query<Omit<Selection, keyof typeof wanted | 'since'>>(BOUNDS, [
    wanted.endpoint,
    since,
    until,
  ]);
  return { ...bounds!, ...wanted, since };
}

/** The clauses that find a selection's candidates above one sequence, up to and including another. */
export function candidates(selection: Selection, above: number, through: number): { from: string; values: unknown[] } {
  const { include, type, channel, event_id, since, created_at } = selection;
  const parameters = new Parameters();
  const [endpoint, stream] = [parameters.add(selection.endpoint), parameters.add(selection.stream)];
  const requested = parameters.add(created_at);
  const logged = loggedCandidates(selection, endpoint);
  const pairs = logged
    ? `(${logged.join(' UNION ALL ')}) d
         CROSS JOIN LATERAL ${eventAt(stream, 'd.sequence')} e`
    : `(SELECT * FROM surehook.events WHERE stream = ${stream}) e
         CROSS JOIN LATERAL (SELECT ${endpoint}::int AS endpoint, e.sequence) d`;
  const from = `
    FROM ${pairs}
    WHERE d.sequence > ${parameters.add(above)} AND d.sequence <= ${parameters.add(through)} AND ${INCLUDED[include]}
      AND NOT e.test AND NOT ${isErased('e')} AND NOT ${isSwept('e')}
      AND ${type === null ? 'true' : hasType(type, parameters)}
      AND ${channel === null ? 'true' : inChannel(channel, parameters)}
      AND ${event_id === null ? 'true' : `e.id = ${parameters.add(event_id)}`}
      AND ${since === null ? 'true' : `e.accepted_at >= ${parameters.add(since)}`}
      AND (${hadReplays(endpoint)} AND (SELECT created_at FROM ${latestRun('d')} latest) >= ${requested}) IS NOT TRUE
      AND ${include === 'failed' ? `(d.status = 'dead' OR NOT ${wasTriedSince('d', requested)})` : 'true'}`;
  return { from, values: parameters.values };
}

/** A delivery, with its latest run. */
interface Selected {
  sequence: number;
  after: number;
}

/** The oldest of them, and the sequence up to which it has looked. */
export async function nextSelected(
  sql: Sql,
  selection: Selection,
  limit: number,
): Promise<{ deliveries: Selected[]; through: number }> {
  const end = Math.min(selection.fed_through + SCAN_EVENTS, selection.last_sequence);
  const deliveries: Selected[] = [];
  let through = end;
  for await (const page of pages(sql, selection, limit, end, FILTERED.charactersToFeed)) {
    for (const { sequence, after } of page.wanted) {
      if (deliveries.push({ sequence, after }) === limit) return { deliveries, through: sequence };
    }
    through = page.through;
  }
  return { deliveries, through };
}

/** What is wanted, oldest first, up to the sequence `end` or until it has read so many `characters` of bodies. */
export async function* pages(
  sql: Sql,
  selection: Selection,
  firstSize: number,
  end: number,
  characters: number,
): AsyncGenerator<{ wanted: Selected[]; through: number }> {
  const largest = readsBodies(selection) ? FILTERED.pageSize : Infinity;
  let [above, size] = [selection.fed_through, Math.min(firstSize, largest)];
  while (above < end && characters > 0) {
    const { from, values } = candidates(selection, above, end);
    const page = await sql.query<Candidate & Selected>(
      `SELECT d.sequence, coalesce((SELECT run FROM ${latestRun('d')} latest), 1) AS after,
              ${candidateColumns(selection)} ${from}
       ORDER BY d.sequence LIMIT ${size}`,
      values,
    );
    const judged = await keepWanted(sql, selection, page);
    if (judged.stoppedAt) above = judged.stoppedAt - 1;
    else above = page.length < size ? end : page.at(-1)!.sequence;
    yield { wanted: judged.wanted, through: above };
    characters -= judged.characters;
    // Pages grow while few of their events are wanted.
    size = Math.min(size * 4, largest);
  }
}
