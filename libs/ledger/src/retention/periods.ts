import { type Connections, LOCK_NOT_AVAILABLE, LOCK_TIMEOUT_MS, type Sql } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { CARRIED } from '../event-publication';
import { lockHolders } from '../lock-holders';
import { eventsOfPeriod } from './expired-events';

// The events of one period are one partition, which retention drops whole. First a sweep judges each of them, and carries
// those that must stay to the partition of loose events.

const IS_OVER = `
  SELECT period FROM surehook.periods p WHERE ended_at IS NULL AND began_at < $1
    AND EXISTS (SELECT FROM surehook.events e WHERE e.period = p.period OFFSET 0)`;

const LOCK_OLDEST = `
  UPDATE surehook_ingest.periods SET due_at = coalesce(due_at, now())
  WHERE period = (SELECT max(period) FROM surehook_ingest.periods) AND ended_at < $1 RETURNING *`;

const NEXT_FEED = `
  SELECT stream FROM surehook.events WHERE period = $1 AND (stream, sequence) > ($2, $3) ORDER BY stream, sequence LIMIT 1`;

// The row's lock lets only one of several copies through.
const BEGIN = `
  SELECT surehook_ingest.begin_period(period - 1)
  FROM (SELECT period FROM surehook_ingest.periods WHERE period = $1 AND ended_at IS NULL FOR UPDATE) present`;

const CARRY = `UPDATE surehook_ingest.events SET period = ${CARRIED} WHERE period = $1 AND stream = $2 AND sequence = ANY($3)`;

// Periods go in order, so one that was noted before this one has been dropped.
const NOTE_EXPIRED = `
  UPDATE surehook_ingest.streams SET swept_period = $1, swept_through = $3,
    purged_through = greatest(purged_through, CASE WHEN swept_period > $1 THEN swept_through END)
  WHERE stream = $2`;

const ADVANCE = 'UPDATE surehook_ingest.periods SET swept_stream = $2, swept_sequence = $3 WHERE period = $1';

interface Period {
  period: number;
  swept_stream: number;
  swept_sequence: number;
}

/** `blocked`: another session holds what it needs, so it must be tried again. */
export type PeriodChange = 'none' | 'done' | 'blocked';

/** Begins a new period, if the present one began before this time and has an event. */
export async function beginPeriod(database: Connections, before: Date): Promise<PeriodChange> {
  const [over] = await database.query<Period>(IS_OVER, [before]);
  if (!over) return 'none';
  return withTableAlone(database, (sql) => sql.query(BEGIN, [over.period]));
}

/** Takes one step towards dropping the oldest period, if it ended before the cutoff. */
export async function expirePeriod(database: Connections, cutoff: Date): Promise<PeriodChange> {
  const step = await database.transaction((sql) => sweepOldest(sql, cutoff));
  if (!('swept' in step)) return step.change;
  const drop = async (sql: Sql): Promise<void> => {
    // It looks again in the commit that drops, since a failover may have lost the end of the sweep.
    const again = await sweepOldest(sql, cutoff);
    if ('swept' in again) await sql.query('SELECT surehook_ingest.drop_period($1)', [again.swept]);
  };
  return withTableAlone(database, drop, step.swept);
}

/** `swept` is the period, once none of its events is left to judge. */
async function sweepOldest(sql: Sql, cutoff: Date): Promise<{ swept: number } | { change: PeriodChange }> {
  const [oldest] = await sql.query<Period>(LOCK_OLDEST, [cutoff]);
  if (!oldest) return { change: 'none' };
  const change = await sweepChunk(sql, oldest, cutoff);
  return change === 'none' ? { swept: oldest.period } : { change };
}

/** Its progress is in the same commit, so a crash or a failover skips no event. */
async function sweepChunk(
  sql: Sql,
  { period, swept_stream, swept_sequence }: Period,
  cutoff: Date,
): Promise<PeriodChange> {
  const [next] = await sql.query<{ stream: number }>(NEXT_FEED, [period, swept_stream, swept_sequence]);
  if (!next) return 'none';
  const { stream } = next;
  const above = stream === swept_stream ? swept_sequence : 0;
  const events = await eventsOfPeriod(sql, { period, stream, above, cutoff });
  if (!events?.length) return 'blocked';
  const spared = events.filter(({ expired }) => !expired).map(({ sequence }) => sequence);
  const lastExpired = events.findLast(({ expired }) => expired);
  if (spared.length > 0) await sql.query(CARRY, [period, stream, spared]);
  if (lastExpired) await sql.query(NOTE_EXPIRED, [period, stream, lastExpired.sequence]);
  await sql.query(ADVANCE, [period, stream, events.at(-1)!.sequence]);
  return 'done';
}

async function withTableAlone(
  database: Connections,
  change: (sql: Sql) => Promise<unknown>,
  period?: number,
): Promise<PeriodChange> {
  // Looking first spares publishers a useless wait at each try, for all the hours of a backup.
  if (await isHeldLong(database, period)) return 'blocked';
  try {
    await database.transaction(async (sql) => {
      await sql.query(`SET LOCAL lock_timeout = ${LOCK_TIMEOUT_MS}`);
      await change(sql);
    });
    return 'done';
  } catch (error) {
    if ((error as { code?: string }).code === LOCK_NOT_AVAILABLE) return 'blocked';
    throw error;
  }
}

async function isHeldLong(sql: Sql, period?: number): Promise<boolean> {
  // Autovacuum holds a partition without the whole table.
  const partition = period === undefined ? [] : [`surehook_ingest.events_${-period}`];
  const holders = (): Promise<string[]> => lockHolders(sql, ['surehook_ingest.events', ...partition]);
  const first = await holders();
  if (first.length === 0) return false;
  await pause(LOCK_TIMEOUT_MS);
  return (await holders()).some((id) => first.includes(id));
}
