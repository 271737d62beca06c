import { RateLimited, Refusal, Unavailable } from '#surehook/domain';
import type { Connections, Sql, Statement } from './connections';
import { Turns } from './turns';

const QUERY_CANCELED = '57014';
/** Postgres limits each statement, not their sum. Its limit is lowered again once it is this much too generous. */
const SLACK_MS = 250;

/** Runs the reads whose cost a caller's filters decide: on a part of the pool, in turns, and within a time limit. */
export class Lists {
  private readonly turns: Turns;

  constructor(
    private readonly pool: Connections,
    connections: number,
    private readonly limitMs: number,
  ) {
    this.turns = new Turns(connections);
  }

  /** Runs `work` on one snapshot. Reads across tenants give no `tenantId`, and have one share between them. */
  async read<T>(tenantId: string | undefined, work: (sql: Sql) => Promise<T>): Promise<T> {
    const deadline = performance.now() + this.limitMs;
    const tenant = tenantId ?? '';
    if (!(await this.turns.take(tenant, this.limitMs))) throw crowdedOut();
    const mostlyWaited = deadline - performance.now() < this.limitMs / 2;
    try {
      const outcome = await this.pool.session((sql) => readUntil(sql, deadline, work));
      if (outcome instanceof Refusal) throw outcome;
      return outcome;
    } catch (error) {
      if ((error as { code?: string }).code !== QUERY_CANCELED) throw error;
      if (mostlyWaited) throw crowdedOut();
      const cure = 'Narrow it, for example with since and until';
      throw new Unavailable('list_timeout', `This read passed its time limit of ${this.limitMs / 1000} s. ${cure}`);
    } finally {
      this.turns.end(tenant);
    }
  }

  /** For a read of one statement. */
  of(tenantId: string | undefined): Sql {
    return { query: (statement, values) => this.read(tenantId, (sql) => sql.query(statement, values)) };
  }
}

function crowdedOut(): RateLimited {
  return new RateLimited('Too many slow reads are under way; ask for fewer at once', 1000);
}

/** A refusal is returned, since throwing it would cost the connection. */
async function readUntil<T>(sql: Sql, deadline: number, work: (sql: Sql) => Promise<T>): Promise<T | Refusal> {
  let limitedAt: number;
  const limit = (): string => {
    limitedAt = performance.now();
    return `SET LOCAL statement_timeout = ${Math.max(1, Math.ceil(deadline - limitedAt))}`;
  };
  // Parallel workers would take more than the list's turn gives it, and longer to start than most lists run.
  await sql.query(
    `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL max_parallel_workers_per_gather = 0; ${limit()}`,
  );
  const outcome = await work({
    async query<Row>(statement: Statement, values?: unknown[]): Promise<Row[]> {
      if (performance.now() >= deadline) throw Object.assign(new Error('out of time'), { code: QUERY_CANCELED });
      if (performance.now() - limitedAt > SLACK_MS) await sql.query(limit());
      return sql.query<Row>(statement, values);
    },
  }).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  await sql.query('COMMIT');
  return outcome;
}
