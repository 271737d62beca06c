import { log, OperatorError, type Settings } from '#surehook/runtime';
import pg from 'pg';
import { DataSource, getMetadataArgsStorage, type MigrationInterface } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { Connections } from './connections';
import { hotPool } from './hot-pool';

export type Migration = new () => MigrationInterface;

/** A connection that hangs is given up after this long. The longest statements belong to migrations, which opt out. */
const QUERY_TIMEOUT_MS = 60_000;

const SESSION_SETTINGS = [
  // A frozen process must not keep a tenant's feed locked.
  'idle_in_transaction_session_timeout=15s',
  // A statement that is prepared while its table is small would go on scanning the table as it grows.
  'enable_seqscan=off',
  // Compiling takes longer than any statement here runs.
  'jit=off',
];

// Sequences and counts stay far below 2^53.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

const logDropped = (err: unknown): void => log.warn({ err }, 'Postgres dropped an idle connection');

function poolConfig(settings: Settings, queryTimeoutMs: number): pg.PoolConfig {
  return {
    connectionString: settings.env.SUREHOOK_DATABASE_URL,
    application_name: 'surehook',
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 60_000,
    query_timeout: queryTimeoutMs,
    keepAlive: true,
    types,
    options: SESSION_SETTINGS.map((setting) => `-c ${setting}`).join(' '),
  };
}

/** Surehook's own database: TypeORM for entities and migrations, and plain SQL on the same pool. */
export class Database extends Connections {
  constructor(
    readonly orm: DataSource,
    /**
     * For the batches between a publish and its POST, which must not queue behind slow lists. Statements that are
     * issued together on one of these connections are pipelined, in that order.
     */
    readonly hot: Connections,
  ) {
    super((orm.driver as PostgresDriver).master);
  }

  static async open(
    settings: Settings,
    queryTimeoutMs = QUERY_TIMEOUT_MS,
    migrations: Migration[] = [],
  ): Promise<Database> {
    const orm = new DataSource({
      type: 'postgres',
      schema: 'surehook',
      installExtensions: false,
      // Those of the services that this process has loaded.
      entities: getMetadataArgsStorage().tables.map(({ target }) => target),
      migrations,
      poolErrorHandler: logDropped,
      extra: { ...poolConfig(settings, queryTimeoutMs), max: settings.env.SUREHOOK_DATABASE_POOL },
    });
    await orm.initialize().catch((error: NodeJS.ErrnoException) => {
      throw new OperatorError(`Cannot connect to Postgres at SUREHOOK_DATABASE_URL: ${error.message || error.code}`);
    });
    const hot = hotPool(poolConfig(settings, queryTimeoutMs)).on('error', logDropped);
    return new Database(orm, new Connections(hot));
  }

  override async close(): Promise<void> {
    await Promise.all([this.orm.destroy(), this.hot.close()]);
  }
}
