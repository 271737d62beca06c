import type pg from 'pg';
import { hasCommitted } from './after-commit';

/** SQL text, or a hot statement that each connection prepares once under its name. */
export type Statement = string | { name: string; text: string };

export interface Sql {
  query<Row = Record<string, unknown>>(statement: Statement, values?: unknown[]): Promise<Row[]>;
}

function sqlOn(connection: pg.Pool | pg.PoolClient): Sql {
  return {
    async query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]> {
      const config = typeof statement === 'string' ? { text: statement, values } : { values, ...statement };
      return (await connection.query(config)).rows;
    },
  };
}

/** For the connection of a `session`, which rolls back after a failure by closing it. */
export async function inTransaction<T>(sql: Sql, work: (sql: Sql) => Promise<T>): Promise<T> {
  await sql.query('BEGIN');
  const result = await work(sql);
  await sql.query('COMMIT');
  hasCommitted(sql);
  return result;
}

function ignore(): void {}

/** Plain SQL over a pool. */
export class Connections implements Sql {
  constructor(private readonly pool: pg.Pool) {
    // A connection that breaks while it is checked out fails its query too; unheard, the event would end the process.
    pool.on('acquire', (client) => client.listeners('error').includes(ignore) || client.on('error', ignore));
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
    return this.session((sql) => inTransaction(sql, work));
  }

  /** For upkeep that compares a row of every tenant with another table. A probe for each reads forty times as many pages. */
  scan<Row = Record<string, unknown>>(statement: string, values?: unknown[]): Promise<Row[]> {
    return this.transaction(async (sql) => {
      await sql.query('SET LOCAL enable_seqscan = on; SET LOCAL enable_nestloop = off');
      return sql.query<Row>(statement, values);
    });
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}
