import { Client, Pool } from 'pg';
import { Json } from './api-client';
import { eventually } from './eventually';
import { sharedPostgresUrl } from './shared-servers';
import { uniqueName } from './unique-name';

/** An empty database of a test's own. */
export class TestDatabase {
  readonly url: string;
  readonly pool: Pool;

  constructor(
    readonly name: string,
    private readonly clusterUrl: string,
  ) {
    this.url = Object.assign(new URL(clusterUrl), { pathname: name }).href;
    // Fault tests end these connections on purpose; the pool opens new ones.
    this.pool = new Pool({ connectionString: this.url }).on('error', () => undefined);
  }

  async sql(text: string, values?: unknown[]): Promise<Json[]> {
    return (await this.pool.query(text, values)).rows;
  }

  /** With its replication slots, and the roles that are named after it. */
  async drop(): Promise<void> {
    // A connection that a failed test never released would keep `end` waiting; FORCE closes it.
    void this.pool.end();
    const endSenders = `SELECT pg_terminate_backend(active_pid) FROM pg_replication_slots WHERE database = '${this.name}'`;
    const dropRoles = `DO $$ DECLARE role name; BEGIN
      FOR role IN SELECT rolname FROM pg_roles WHERE starts_with(rolname, '${this.name}') LOOP
        EXECUTE format('DROP ROLE %I', role);
      END LOOP; END $$`;
    await eventually(() =>
      run(this.clusterUrl, endSenders, `DROP DATABASE IF EXISTS ${this.name} WITH (FORCE)`, dropRoles),
    );
  }
}

export async function createDatabase(
  clusterUrl = sharedPostgresUrl(),
  name = uniqueName('test'),
): Promise<TestDatabase> {
  await run(clusterUrl, `CREATE DATABASE ${name}`);
  return new TestDatabase(name, clusterUrl);
}

async function run(url: string, ...statements: string[]): Promise<void> {
  const client = new Client(url);
  await client.connect();
  try {
    for (const statement of statements) await client.query(statement);
  } finally {
    await client.end();
  }
}
