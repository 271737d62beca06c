import { log, OperatorError, Settings } from '#surehook/runtime';
import { join } from 'node:path';
import pg from 'pg';
import { DataSource, getMetadataArgsStorage } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';

/** SQL text, or a hot statement that each connection prepares once under its name. */
export type Statement = string | { name: string; text: string };

export interface Sql {
  query<Row = Record<string, unknown>>(statement: Statement, values?: unknown[]): Promise<Row[]>;
}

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

function sqlOn(connection: pg.Pool | pg.PoolClient): Sql {
  return {
    async query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]> {
      const config = typeof statement === 'string' ? { text: statement, values } : { ...statement, values };
      return (await connection.query(config)).rows;
    },
  };
}

/** Surehook's own database: TypeORM for entities and migrations, and plain SQL on the same pool. */
export class Database implements Sql {
  readonly orm: DataSource;

  constructor(settings: Settings, queryTimeoutMs: number) {
    this.orm = new DataSource({
      type: 'postgres',
      schema: 'surehook',
      installExtensions: false,
      // Those of the services that this process has loaded.
      entities: getMetadataArgsStorage().tables.map(({ target }) => target),
      migrations: [join(__dirname, 'migrations', '*.js')],
      poolErrorHandler: (err: unknown) => log.warn({ err }, 'Postgres dropped an idle connection'),
      extra: {
        connectionString: settings.env.SUREHOOK_DATABASE_URL,
        max: settings.env.SUREHOOK_DATABASE_POOL,
        application_name: 'surehook',
        connectionTimeoutMillis: 10_000,
        idleTimeoutMillis: 60_000,
        query_timeout: queryTimeoutMs,
        keepAlive: true,
        types,
        options: SESSION_SETTINGS.map((setting) => `-c ${setting}`).join(' '),
      },
    });
  }

  static async open(settings: Settings, queryTimeoutMs = QUERY_TIMEOUT_MS): Promise<Database> {
    const database = new Database(settings, queryTimeoutMs);
    await database.orm.initialize().catch((error: NodeJS.ErrnoException) => {
      throw new OperatorError(`Cannot connect to Postgres at SUREHOOK_DATABASE_URL: ${error.message || error.code}`);
    });
    // A connection that breaks while it is checked out fails its query too; unheard, the event would end the process.
    database.pool.on('acquire', (client) => client.listeners('error').includes(ignore) || client.on('error', ignore));
    return database;
  }

  query<Row = Record<string, unknown>>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    return sqlOn(this.pool).query<Row>(statement, values);
  }

  /** Runs `work` on one connection, which is thrown away if it fails: that rolls back and unlocks whatever it held. */
  async session<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const client = await this.pool.connect();
    try {
      const result = await work(sqlOn(client));
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.session(async (sql) => {
      await sql.query('BEGIN');
      const result = await work(sql);
      await sql.query('COMMIT');
      return result;
    });
  }

  close(): Promise<void> {
    return this.orm.destroy();
  }

  private get pool(): pg.Pool {
    return (this.orm.driver as PostgresDriver).master;
  }
}

function ignore(): void {}
