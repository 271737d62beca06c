import type { Sql, Statement } from '#surehook/postgres';
import { OperatorError } from '#surehook/runtime';
import { Pool, type PoolClient } from 'pg';

const CONNECT_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 30_000;

/** A user's database. It keeps no session state, so that polling works through a pooler. */
export class OutboxDatabase implements Sql {
  private readonly pool: Pool;

  constructor(url: string) {
    this.pool = new Pool({
      connectionString: url,
      max: 3,
      application_name: 'surehook relay',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: QUERY_TIMEOUT_MS,
      keepAlive: true,
    });
    // A broken connection also fails its query, or the next; unheard, these events would end the process.
    this.pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  async query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    const client = await this.connect();
    try {
      const { rows } = await client.query(statement, values);
      client.release();
      return rows;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async connect(): Promise<PoolClient> {
    try {
      return await this.pool.connect();
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new OperatorError(`Cannot connect (${message || code}): check the outbox's url, and that its server is up`);
    }
  }
}
