import { dueRuns, type OpenRun, type ReplayProgress } from '#surehook/ledger';
import { type Database, rowSet, type Sql } from '#surehook/postgres';
import { allowanceAfter, MAX_ALLOWANCE, nextLookMs } from './pacing';

const LOOKS = rowSet<OpenRun & { again_ms: number | null }>({
  endpoint: 'int',
  sequence: 'bigint',
  run: 'int',
  tried: 'bool',
  again_ms: 'float8',
});

const NOTE_LOOKS = `
  UPDATE surehook_recovery.replay_items i SET tried = l.tried, follow_at = now() + l.again_ms * interval '1 ms'
  FROM ${LOOKS.as('l')} WHERE (i.endpoint, i.sequence, i.run) = (l.endpoint, l.sequence, l.run)`;

const NEWS = rowSet<Omit<ReplayProgress, 'fed'> & { id: string }>({
  id: 'text',
  tried: 'int',
  succeeded: 'int',
  failed: 'int',
  allowance: 'float8',
});

const ADD_NEWS = `
  UPDATE surehook_recovery.replays r
  SET tried = r.tried + n.tried, succeeded = r.succeeded + n.succeeded, failed = r.failed + n.failed, allowance = n.allowance
  FROM ${NEWS.as('n')} WHERE r.id = n.id`;

const hasEnded = ({ status }: OpenRun): boolean => status !== null && status !== 'pending';
const isNewlyTried = ({ status, tried }: OpenRun): boolean => status !== null && !tried;

/** Reads from the delivery log what became of the open runs, and counts it for their replays. Answers whether any was due. */
export async function followRuns(database: Database): Promise<boolean> {
  const due = await database.query('SELECT FROM surehook_recovery.replay_items WHERE follow_at <= now() LIMIT 1');
  if (due.length === 0) return false;
  await database.transaction(async (sql) => {
    // One copy at a time, or an outcome would be counted twice.
    const [lock] = await sql.query("SELECT pg_try_advisory_xact_lock(hashtext('surehook follow runs')) AS held");
    if (!lock!.held) return;
    const runs = await dueRuns(sql, 2 * MAX_ALLOWANCE);
    const looks = runs.map((run) => ({
      ...run,
      tried: run.tried || isNewlyTried(run),
      again_ms: hasEnded(run) ? null : nextLookMs(run.age_ms),
    }));
    await sql.query(NOTE_LOOKS, LOOKS.values(looks));
    await countForReplays(
      sql,
      runs.filter((run) => hasEnded(run) || isNewlyTried(run)),
    );
  });
  return true;
}

async function countForReplays(sql: Sql, runs: OpenRun[]): Promise<void> {
  const replays = await sql.query<{ id: string; allowance: number }>(
    'SELECT id, allowance FROM surehook_recovery.replays WHERE id = ANY($1)',
    [[...new Set(runs.map(({ replay_id }) => replay_id))]],
  );
  const news = replays.map(({ id, allowance }) => {
    const own = runs.filter(({ replay_id }) => replay_id === id);
    const waitsMs = own.filter(isNewlyTried).map(({ waited_ms }) => waited_ms);
    const succeeded = own.filter(({ status }) => status === 'succeeded').length;
    const failed = own.filter(hasEnded).length - succeeded;
    return { id, tried: waitsMs.length, succeeded, failed, allowance: allowanceAfter(allowance, waitsMs) };
  });
  await sql.query(ADD_NEWS, NEWS.values(news));
}
