/** What the SDK asks of a `pg` pool or client. */
export interface Queryable {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

export interface PooledClient extends Queryable {
  release(destroy?: boolean): void;
  on(event: 'error', listener: (error: Error) => void): unknown;
  off(event: 'error', listener: (error: Error) => void): unknown;
}

export interface Pool<Client extends PooledClient> extends Queryable {
  connect(): Promise<Client>;
  // TypeScript infers `Client` by pairing overloads from the last, and `pg` has this one too.
  connect(callback: never): void;
}

/** Quotes `table` or `schema.table`, so that it is matched as spelled. */
export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""').replace('.', '"."')}"`;
}

export async function inTransaction<Client extends PooledClient, Result>(
  pool: Pool<Client>,
  work: (tx: Client) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  let broken = false;
  // With no listener, a connection that drops between two queries ends the process.
  const markBroken = (): void => void (broken = true);
  client.on('error', markBroken);
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(markBroken);
    throw error;
  } finally {
    client.off('error', markBroken);
    client.release(broken);
  }
}
