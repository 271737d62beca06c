import { rowSet, type Sql } from '#surehook/postgres';
import { type FeedState, feedStateAt } from '../feeds/bounds';
import type { StoredEvent } from '../lists/read-events';
import { eventsIn, isOwed } from '../rules';

/** Many readers share the statement, so each gets only a little. */
const MOST_EVENTS = 200;
const MOST_BYTES = 128 * 1024;

export interface WantedTail {
  endpoint_id: string;
  above: number;
}

/** What an endpoint is owed from a position to the end of its feed. */
export interface Tail {
  tenant_id: string;
  endpoint: number;
  /** The feed, seen from that position and from its end. */
  start: FeedState;
  end: FeedState;
  events: StoredEvent[];
}

const WANTED = rowSet<WantedTail>({ endpoint_id: 'text', above: 'bigint' });

const OWED = `
  ${eventsIn('tail')} e, LATERAL (SELECT p.endpoint, e.sequence) d WHERE ${isOwed('d', 'e')}`;

const TAILS = {
  name: 'read_tails',
  text: `
    SELECT w.place - 1 AS at, p.tenant_id, p.endpoint, to_json(start) AS start, to_json(ending) AS end,
           (SELECT coalesce(json_agg(json_build_object('sequence', e.sequence, 'body', e.body) ORDER BY e.sequence), '[]')
            FROM ${OWED}) AS events
    FROM ${WANTED.as('w')},
    LATERAL (SELECT endpoint, tenant_id FROM surehook.endpoints WHERE id = w.endpoint_id LIMIT 1) p,
    LATERAL (${feedStateAt('p.tenant_id', 'w.above')} LIMIT 1) start,
    LATERAL (${feedStateAt('p.tenant_id', 's.last_sequence')} LIMIT 1) ending,
    LATERAL (SELECT start.stream, w.above, start.last_sequence AS through
             WHERE start.last_sequence - w.above <= ${MOST_EVENTS} OFFSET 0) tail
    WHERE (SELECT coalesce(sum(octet_length(e.body)), 0) FROM ${OWED}) <= ${MOST_BYTES}`,
};

/** One for each that is wanted, in order. There is none if its endpoint or feed is unknown, or the tail is not short. */
export async function readTails(sql: Sql, wanted: WantedTail[]): Promise<(Tail | undefined)[]> {
  const rows = await sql.query<Tail & { at: number }>(TAILS, WANTED.values(wanted));
  const tails = new Map(rows.map((row) => [row.at, row]));
  return wanted.map((_, at) => tails.get(at));
}
