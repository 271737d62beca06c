import { isOutage, log, OperatorError, type Settings } from '#surehook/runtime';
import pg from 'pg';
import { DataSource, getMetadataArgsStorage, type MigrationInterface } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { hasCommitted } from './after-commit';
import { connectionConfig } from './connection-config';
import { connectionCure, POOLER_CURE } from './connection-cure';
import { Connections } from './connections';
import { HOT_SETTINGS, hotPool } from './hot-pool';
import { Lists } from './lists';
import { isBehindPooler } from './pooler';
import { TEXT_SETTINGS } from './text-settings';

export type Migration = new () => MigrationInterface;

/** A connection that hangs is given up after this long. The longest statements belong to migrations, which opt out. */
const QUERY_TIMEOUT_MS = 60_000;

/** Defaults that were meant for an application's requests would end a long list, or a wait for a feed's lock. */
const NO_TIMEOUTS = ['statement_timeout=0', 'lock_timeout=0', 'idle_session_timeout=0'];

const SESSION_SETTINGS = [
  ...TEXT_SETTINGS,
  // A statement that has waited for a lock must see what its holder committed.
  'default_transaction_isolation=read committed',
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

function poolConfig(settings: Settings, queryTimeoutMs: number, more: string[] = []): pg.PoolConfig {
  const session = { preferred: NO_TIMEOUTS, required: [...SESSION_SETTINGS, ...more] };
  return {
    ...connectionConfig(settings.env.SUREHOOK_DATABASE_URL, session),
    application_name: 'surehook',
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 60_000,
    query_timeout: queryTimeoutMs,
    keepAlive: true,
    types,
  };
}

/** PgBouncer refuses with the first, whatever is wrong. The second is a limit such as `max_replication_slots`. */
const REFUSALS = ['08P01', '53400'];

/** Whether Postgres is away, starting, full or a standby, and has not refused a setting or a password. */
export function isPostgresDown(error: unknown): boolean {
  return isOutage(error) && !REFUSALS.includes((error as pg.DatabaseError).code ?? '');
}

/** Its message ends with the cure, if one is known, and its `cause` is the driver's error. */
class CannotConnect extends OperatorError {
  constructor(cause: NodeJS.ErrnoException) {
    const cure = connectionCure(cause) ?? (isPostgresDown(cause) ? 'Check that it runs, and the host and port' : '');
    const problem = `Cannot connect to Postgres at SUREHOOK_DATABASE_URL: ${cause.message || cause.code}`;
    super(cure ? `${problem}. ${cure}` : problem, { cause });
  }
}

/** Surehook's own database: TypeORM for entities and migrations, and plain SQL on the same pool. */
export class Database extends Connections {
  /** For the API's lists. They get half of the pool at most, so that the services' own work goes on. */
  readonly lists: Lists;

  constructor(
    readonly orm: DataSource,
    /**
     * For the batches between a publish and its POST, which must not queue behind slow lists. Statements that are
     * issued together on one of these connections are pipelined, in that order.
     */
    readonly hot: Connections,
    { env }: Settings,
  ) {
    super((orm.driver as PostgresDriver).master);
    this.lists = new Lists(this, Math.floor(env.SUREHOOK_DATABASE_POOL / 2), env.SUREHOOK_LIST_TIMEOUT);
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
    await orm.initialize().catch((error: Error) => {
      throw new CannotConnect(error);
    });
    orm.subscribers.push({ afterTransactionCommit: ({ manager }) => hasCommitted(manager) });
    const hot = hotPool(poolConfig(settings, queryTimeoutMs, HOT_SETTINGS)).on('error', logDropped);
    const database = new Database(orm, new Connections(hot), settings);
    const refusal = await isBehindPooler(database).then(
      (isBehind) => isBehind && new OperatorError(`Cannot use SUREHOOK_DATABASE_URL. ${POOLER_CURE}`),
      (error: Error) => new CannotConnect(error),
    );
    if (!refusal) return database;
    await database.close();
    throw refusal;
  }

  override async close(): Promise<void> {
    await Promise.all([this.orm.destroy(), this.hot.close()]);
  }
}
