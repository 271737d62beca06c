import { OperatorError, type Settings } from '#surehook/runtime';
import type { Sql } from './connections';
import { Database, type Migration } from './database';
import { grantRoles } from './roles';
import { inTurn, runMigrations } from './run-migrations';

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
      `wal_level is ${wal_level}: run ALTER SYSTEM SET wal_level = logical, and restart Postgres`,
    encoding !== 'UTF8' && `The database's encoding is ${encoding}: create one with ENCODING 'UTF8'`,
  ].filter((fault) => fault !== false);
}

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
): Promise<{ migrations: string[]; roles: string[] }> {
  const database = await Database.open(settings, 0, known);
  // One connection both holds the turn and migrates, so a killed copy keeps the turn until its last statement ends.
  const runner = database.orm.createQueryRunner();
  try {
    const faults = await serverFaults(database);
    if (faults.length > 0) throw new OperatorError(faults.join('\n'));
    const migrations = await runMigrations(runner, options.patienceMs);
    const roles = await inTurn(runner, () =>
      database.session(async (sql) => {
        await ensure(sql);
        return options.roles ? grantRoles(sql) : [];
      }),
    );
    return { migrations, roles };
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`Cannot migrate the database: ${(error as Error).message}`);
  } finally {
    await runner.release();
    await database.close();
  }
}
