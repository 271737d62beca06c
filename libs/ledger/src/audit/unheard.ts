import { inChunks, type Stretch } from '#surehook/domain';
import { columns, type Sql } from '#surehook/postgres';
import { isParked, isSuperseded } from '../rules';
import { type Suspect, SUSPECTS_AT_ONCE } from './suspect';

/** A stretch of a feed, for one of its endpoints or for all. */
export interface FeedRange extends Stretch {
  endpoint: number | null;
}

export interface Sweep {
  ranges: FeedRange[];
  /** The first runs in them that the delivery log knows nothing of. Those that are not parked are suspects. */
  unheard: (Suspect & { parked: boolean })[];
}

const EVENTS_PER_STATEMENT = 5000;
/** A few seconds of reading, after which the caller can note its progress, or stop. */
const STATEMENTS_PER_SWEEP = 50;

// OFFSET 0 keeps each lookup an index probe. As a join, it may read all of a table for each chunk.
const UNHEARD = `
  SELECT o.endpoint, o.sequence, 1 AS run, 0 AS attempt, ${isParked('o', '1')} AS parked
  FROM unnest($1::int[], $2::int[], $3::bigint[], $4::bigint[]) r (stream, endpoint, above, through),
  LATERAL (SELECT owed AS endpoint, e.sequence FROM surehook.events e, unnest(e.endpoints) owed
           WHERE e.stream = r.stream AND e.sequence > r.above AND e.sequence <= r.through
             AND owed = coalesce(r.endpoint, owed) OFFSET 0) o
  WHERE CASE WHEN EXISTS (SELECT FROM surehook.deliveries d WHERE d.endpoint = o.endpoint AND d.sequence = o.sequence
                    AND d.run >= 1 OFFSET 0)
             THEN false ELSE NOT ${isSuperseded('o', '1')} END`;

/** Reads the ranges in order, and gathers what it finds into few sweeps, since judging one takes a second or two. */
export async function* sweepUnheard(sql: Sql, ranges: FeedRange[]): AsyncGenerator<Sweep> {
  let sweep: Sweep = { ranges: [], unheard: [] };
  let statements = 0;
  for (const chunk of inChunks(ranges, EVENTS_PER_STATEMENT)) {
    const values = columns(chunk, 'stream', 'endpoint', 'above', 'through');
    sweep.unheard = sweep.unheard.concat(await sql.query<Sweep['unheard'][number]>(UNHEARD, values));
    sweep.ranges.push(...chunk);
    if (++statements % STATEMENTS_PER_SWEEP > 0 && sweep.unheard.length < SUSPECTS_AT_ONCE) continue;
    yield sweep;
    sweep = { ranges: [], unheard: [] };
  }
  if (sweep.ranges.length > 0) yield sweep;
}
