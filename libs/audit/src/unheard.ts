import { columns, type Sql } from '#surehook/postgres';
import { isParked, isSuperseded, type Suspect, SUSPECTS_AT_ONCE } from './suspect';

/** The sequences of a feed above `after` and up to `through`, for one of its endpoints or for all. */
export interface FeedRange {
  stream: number;
  endpoint: number | null;
  after: number;
  through: number;
}

export interface Sweep {
  ranges: FeedRange[];
  /** The first runs in them that the delivery log knows nothing of. Those that are not parked are suspects. */
  unheard: (Suspect & { parked: boolean })[];
}

const EVENTS_PER_STATEMENT = 5000;

// OFFSET 0 keeps each lookup an index probe. As a join, it may read all of a table for each chunk.
const UNHEARD = `
  SELECT o.endpoint, o.sequence, 1 AS run, 0 AS attempt, ${isParked('o', '1')} AS parked
  FROM unnest($1::int[], $2::int[], $3::bigint[], $4::bigint[]) r (stream, endpoint, after, through),
  LATERAL (SELECT owed AS endpoint, e.sequence FROM surehook.events e, unnest(e.endpoints) owed
           WHERE e.stream = r.stream AND e.sequence > r.after AND e.sequence <= r.through
             AND owed = coalesce(r.endpoint, owed) OFFSET 0) o
  WHERE CASE WHEN EXISTS (SELECT FROM surehook.deliveries d WHERE d.endpoint = o.endpoint AND d.sequence = o.sequence OFFSET 0)
             THEN false ELSE NOT ${isSuperseded('o', '1')} END`;

/** Reads the ranges in order, and gathers what it finds into few sweeps, since judging one takes a second or two. */
export async function* sweepUnheard(sql: Sql, ranges: FeedRange[]): AsyncGenerator<Sweep> {
  let sweep: Sweep = { ranges: [], unheard: [] };
  for (const chunk of chunksOf(ranges)) {
    const values = columns(chunk, 'stream', 'endpoint', 'after', 'through');
    sweep.unheard = sweep.unheard.concat(await sql.query<Sweep['unheard'][number]>(UNHEARD, values));
    sweep.ranges.push(...chunk);
    if (sweep.unheard.length < SUSPECTS_AT_ONCE) continue;
    yield sweep;
    sweep = { ranges: [], unheard: [] };
  }
  if (sweep.ranges.length > 0) yield sweep;
}

/** Cuts long ranges and groups short ones, so that each statement reads about as many events. */
export function* chunksOf(ranges: FeedRange[], size = EVENTS_PER_STATEMENT): Generator<FeedRange[]> {
  let chunk: FeedRange[] = [];
  let room = size;
  for (const range of ranges) {
    for (let after = range.after; after < range.through;) {
      const through = Math.min(range.through, after + room);
      chunk.push({ ...range, after, through });
      room -= through - after;
      after = through;
      if (room > 0) continue;
      yield chunk;
      [chunk, room] = [[], size];
    }
  }
  if (chunk.length > 0) yield chunk;
}
