import { OperatorError, type Settings } from '#surehook/runtime';
import type { Sql } from './connections';
import { Database, type Migration } from './database';
import { grantRoles, missingCreateGrant, type Roles } from './roles';
import { inTurn, runMigrations } from './run-migrations';
import { requireWritable } from './writable';

/** What keeps this server from holding Surehook, each with its cure. */
export async function serverFaults(sql: Sql): Promise<string[]> {
  const [server] = await sql.query<{ version: number; wal_level: string; encoding: string }>(
    `SELECT current_setting('server_version_num')::int AS version, current_setting('wal_level') AS wal_level,
            current_setting('server_encoding') AS encoding`,
  );
  const { version, wal_level, encoding } = server!;
  return [
    version < 150_000 && `Postgres is version ${Math.floor(version / 10_000)}: upgrade to 15 or later`,
    wal_level !== 'logical' &&
      `wal_level is ${wal_level}: run ALTER SYSTEM SET wal_level = logical, and restart Postgres. A managed Postgres has a setting for it: see docs/deploying.md`,
    encoding !== 'UTF8' && `The database's encoding is ${encoding}: create one with ENCODING 'UTF8'`,
  ].filter((fault) => fault !== false);
}

export async function isMigrated(sql: Sql): Promise<boolean> {
  const found = await sql.query("SELECT FROM pg_tables WHERE schemaname = 'surehook' AND tablename = 'migrations'");
  return found.length > 0;
}

/** Why this role cannot run the first migration, if it cannot. */
export async function firstMigrationFault(sql: Sql): Promise<string | undefined> {
  const grant = (await isMigrated(sql)) ? undefined : await missingCreateGrant(sql);
  return grant && `The role may not create schemas: have an administrator run ${grant}`;
}

// The URL may ask for these, and a migration may rightly take hours. The last came with Postgres 17.
const LIFT_TIMEOUTS = `SELECT set_config(name, '0', false) FROM pg_settings
                       WHERE name IN ('statement_timeout', 'idle_session_timeout', 'transaction_timeout')`;

export interface Schema {
  migrations: Migration[];
  /** Makes what a migration cannot hold, and a restore or a failover may lose. */
  ensure(sql: Sql): Promise<void>;
}

/** Brings the schema, publication and slot up to date. Gives the migrations that it ran and the roles it granted. */
export async function migrateDatabase(
  settings: Settings,
  { migrations: known, ensure }: Schema,
  options: { roles?: boolean; patienceMs?: number } = {},
): Promise<{ migrations: string[] } & Roles> {
  const database = await Database.open(settings, 0, known);
  // One connection both holds the turn and migrates, so a killed copy keeps the turn until its last statement ends.
  const runner = database.orm.createQueryRunner();
  try {
    await requireWritable(database);
    const faults = [...(await serverFaults(database)), await firstMigrationFault(database)].filter(Boolean);
    if (faults.length > 0) throw new OperatorError(faults.join('\n'));
    await runner.query(LIFT_TIMEOUTS);
    const migrations = await runMigrations(runner, options.patienceMs);
    const roles = await inTurn(runner, () =>
      database.session(async (sql) => {
        await sql.query(LIFT_TIMEOUTS);
        await ensure(sql);
        return options.roles ? grantRoles(sql) : { roles: [] };
      }),
    );
    return { migrations, ...roles };
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    const { message, cause = error } = error as Error;
    throw new OperatorError(`Cannot migrate the database: ${message}`, { cause });
  } finally {
    await runner.release();
    await database.close();
  }
}
