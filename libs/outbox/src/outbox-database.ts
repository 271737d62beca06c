import { connectionConfig, connectionCure, type Sql, type Statement, TEXT_SETTINGS } from '#surehook/postgres';
import { OperatorError } from '#surehook/runtime';
import { type DatabaseError, Pool, type PoolClient } from 'pg';

const CONNECT_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 30_000;
// A mark waits for no standby: if a failover loses it, the row is sent again, and ingest drops the duplicate.
const BEGIN_BOUNDED = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = local;
  SET LOCAL statement_timeout = '25s'; SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '10s';
  ${TEXT_SETTINGS.map((setting) => `SET LOCAL ${setting}`).join('; ')}`;
const QUERY_CANCELED = '57014';
const SLOW_HINT = 'index the key WHERE dispatched_at IS NULL, or end the transaction that locks the outbox';

/** A user's database. It keeps no session state, so that polling works through a pooler. */
export class OutboxDatabase implements Sql {
  private readonly pool: Pool;

  constructor(url: string, service = 'relay') {
    this.pool = new Pool({
      ...connectionConfig(url),
      max: 4,
      application_name: `surehook ${service}`,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: QUERY_TIMEOUT_MS,
      keepAlive: true,
    });
    // A broken connection also fails its query, or the next; unheard, these events would end the process.
    this.pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    return this.session(async (client) => (await client.query(statement, values)).rows);
  }

  /** For statements on the outbox itself. The server ends a slow one; giving up here alone would pile them up there. */
  readonly bounded: Sql = {
    query: (statement, values) =>
      this.session(async (client) => {
        await client.query(BEGIN_BOUNDED);
        const { rows } = await client.query(statement, values).catch((error: DatabaseError) => {
          if (error.code === QUERY_CANCELED) error.hint = SLOW_HINT;
          throw error;
        });
        await client.query('COMMIT');
        return rows;
      }),
  };

  close(): Promise<void> {
    return this.pool.end();
  }

  private async session<T>(work: (client: PoolClient) => Promise<T>): Promise<T> {
    const client = await this.connect();
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  private async connect(): Promise<PoolClient> {
    try {
      return await this.pool.connect();
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      const cure = connectionCure(error) ?? "Check the outbox's url, and that its server is up";
      throw new OperatorError(`Cannot connect (${message || code}). ${cure}`);
    }
  }
}
