import { inChunks, type Stretch } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { eventsIn, firstRunsOf, isParked, isPulled, isRecorded, isSuperseded } from '../rules';
import { type Suspect, SUSPECTS_AT_ONCE } from './suspect';

/** A stretch of a feed, for one of its endpoints or for all. */
export interface FeedRange extends Stretch {
  endpoint?: number | null;
}

export interface Sweep {
  ranges: FeedRange[];
  /** The first runs in them that the delivery log knows nothing of. Those that are not parked are suspects. */
  unheard: (Suspect & { parked: boolean })[];
}

const EVENTS_PER_STATEMENT = 5000;
/** A few seconds of reading, after which the caller can note its progress, or stop. */
const STATEMENTS_PER_SWEEP = 50;

export const FEED_RANGES = rowSet<FeedRange>({ stream: 'int', endpoint: 'int', above: 'bigint', through: 'bigint' });

// Nearly all are recorded, and the CASE spares those the other lookups.
const UNHEARD = `
  SELECT o.endpoint, o.sequence, 1 AS run, 0 AS attempt, ${isParked('o', '1')} AS parked
  FROM ${FEED_RANGES.as('r')}, LATERAL ${eventsIn('r')} e, LATERAL ${firstRunsOf('e')} o
  WHERE o.endpoint = coalesce(r.endpoint, o.endpoint)
    AND CASE WHEN ${isRecorded('o', '1', '1')} THEN false
             ELSE NOT ${isSuperseded('o', '1')} AND NOT ${isPulled('o.endpoint')} END`;

/** Reads the ranges in order, and gathers what it finds into few sweeps, since judging one takes a second or two. */
export async function* sweepUnheard(sql: Sql, ranges: FeedRange[]): AsyncGenerator<Sweep> {
  let sweep: Sweep = { ranges: [], unheard: [] };
  let statements = 0;
  for (const chunk of inChunks(ranges, EVENTS_PER_STATEMENT)) {
    const values = FEED_RANGES.values(chunk);
    sweep.unheard = sweep.unheard.concat(await sql.query<Sweep['unheard'][number]>(UNHEARD, values));
    sweep.ranges.push(...chunk);
    if (++statements % STATEMENTS_PER_SWEEP > 0 && sweep.unheard.length < SUSPECTS_AT_ONCE) continue;
    yield sweep;
    sweep = { ranges: [], unheard: [] };
  }
  if (sweep.ranges.length > 0) yield sweep;
}
