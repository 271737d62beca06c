import { log, OperatorError, pause } from '#surehook/runtime';
import { type Migration, MigrationExecutor, type QueryRunner } from 'typeorm';

/** A statement that waits for a lock makes every later one on that table wait too, so a change of the schema soon gives way. */
export const LOCK_TIMEOUT_MS = 200;
/** Between tries, for the traffic that queued to pass. */
const RETRY_PAUSE_MS = 1000;
const PATIENCE_MS = 10 * 60_000;
const TURN_POLL_MS = 100;

export const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK_DETECTED = '40P01';

const TURN = "hashtext('surehook migrate')";

/** What other sessions hold on Surehook's tables and views. */
const TABLE_LOCKS = `
  SELECT l.pid, l.mode FROM pg_locks l JOIN pg_class c ON c.oid = l.relation JOIN pg_database d ON d.oid = l.database
  WHERE l.granted AND l.pid <> pg_backend_pid() AND d.datname = current_database()
    AND starts_with(c.relnamespace::regnamespace::text, 'surehook')`;

/** Runs `work` while no other copy migrates. */
export async function inTurn<T>(runner: QueryRunner, work: () => Promise<T>): Promise<T> {
  // A copy that waited inside pg_advisory_lock would hold a snapshot, and a concurrent index build waits for those.
  while (!(await runner.query(`SELECT pg_try_advisory_lock(${TURN}) AS taken`))[0].taken) await pause(TURN_POLL_MS);
  try {
    return await work();
  } finally {
    // It fails only on a broken connection, which has let go already.
    await runner.query(`SELECT pg_advisory_unlock(${TURN})`).catch(() => undefined);
  }
}

/** Applies the pending migrations beside live traffic, and gives the names of those that this copy applied. */
export async function runMigrations(runner: QueryRunner, patienceMs = PATIENCE_MS): Promise<string[]> {
  const executor = new MigrationExecutor(runner.dataSource, runner);
  const applied: string[] = [];
  let blocked: { name?: string; since: number; tries: number } = { since: 0, tries: 0 };
  let current: string | undefined;

  const applyPending = async (): Promise<void> => {
    await ensureMigrationsTable(runner);
    for (const migration of await executor.getPendingMigrations()) {
      current = migration.name;
      await apply(runner, executor, migration, await lockTimeoutMs(runner, blocked.tries));
      applied.push(migration.name);
    }
  };

  // The turn is given up between tries. Release 0.1.0 does wait inside pg_advisory_lock, and must get past.
  for (;;) {
    try {
      await inTurn(runner, applyPending);
      return applied;
    } catch (error) {
      const { code, message } = error as Error & { code?: string };
      if (!current) throw error;
      if (code !== LOCK_NOT_AVAILABLE && code !== DEADLOCK_DETECTED) {
        throw new Error(`${current}: ${message}`, { cause: error });
      }
    }
    if (blocked.name !== current) blocked = { name: current, since: Date.now(), tries: 0 };
    const holders = await lockHolders(runner);
    if (Date.now() - blocked.since >= patienceMs) {
      throw new OperatorError(
        `Cannot migrate the database: ${current} could not get a lock. Let the long transaction or the backup end, ` +
          `and migrate again. Postgres processes with locks on Surehook's tables, oldest first: ${holders.join(', ')}`,
      );
    }
    if (blocked.tries++ % 10 === 0) log.warn({ migration: current, holders }, 'a migration is waiting for a lock');
    await pause(RETRY_PAUSE_MS);
  }
}

/** It looks first, because even IF NOT EXISTS needs the right to create. */
async function ensureMigrationsTable(runner: QueryRunner): Promise<void> {
  const [found] = await runner.query(
    "SELECT to_regnamespace('surehook') AS schema, to_regclass('surehook.migrations') AS table",
  );
  if (!found.schema) await runner.query('CREATE SCHEMA surehook');
  if (found.table) return;
  await runner.query(
    'CREATE TABLE surehook.migrations (id serial PRIMARY KEY, timestamp bigint NOT NULL, name varchar NOT NULL)',
  );
}

/** Each commits by itself, so that its locks are not held while the later ones run. */
async function apply(
  runner: QueryRunner,
  executor: MigrationExecutor,
  migration: Migration,
  timeoutMs: number,
): Promise<void> {
  const instance = migration.instance!;
  await runner.query(`SET lock_timeout = ${timeoutMs}`);
  try {
    if (instance.transaction !== false) await runner.startTransaction();
    await instance.up(runner);
    await executor.insertMigration(migration);
    if (runner.isTransactionActive) await runner.commitTransaction();
  } finally {
    // These fail only on a broken connection, and would then hide the first error.
    if (runner.isTransactionActive) await runner.rollbackTransaction().catch(() => undefined);
    await runner.query('RESET lock_timeout').catch(() => undefined);
  }
}

/**
 * Autovacuum can hold a large table for hours, and steps aside only for a statement that has waited `deadlock_timeout`.
 * So while a lock of its kind is held, every fifth try waits that long.
 */
async function lockTimeoutMs(runner: QueryRunner, failedTries: number): Promise<number> {
  if (failedTries % 5 !== 4) return LOCK_TIMEOUT_MS;
  const [vacuum] = await runner.query(
    `SELECT setting::int AS yields_after_ms FROM pg_settings
     WHERE name = 'deadlock_timeout' AND EXISTS (SELECT FROM (${TABLE_LOCKS}) l WHERE mode = 'ShareUpdateExclusiveLock')`,
  );
  return LOCK_TIMEOUT_MS + (vacuum?.yields_after_ms ?? 0);
}

async function lockHolders(runner: QueryRunner): Promise<number[]> {
  const rows: { pid: number }[] = await runner.query(
    `SELECT pid FROM pg_stat_activity WHERE pid IN (SELECT pid FROM (${TABLE_LOCKS}) l) ORDER BY xact_start LIMIT 5`,
  );
  return rows.map(({ pid }) => pid);
}
