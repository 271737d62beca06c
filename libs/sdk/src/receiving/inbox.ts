import type { ExactEvent } from '../event';
import type { Pool, PooledClient } from '../sql';
import { inboxSchema, type InboxTables, inboxTables } from './inbox-tables';

/** Received events in the receiver's own Postgres, each id once. Ids are unique per sender: give each its own table. */
export class Inbox<Client extends PooledClient = PooledClient> {
  readonly tables: InboxTables;
  private readonly schema: string;

  constructor(
    readonly pool: Pool<Client>,
    { table = 'surehook_inbox' }: { table?: string } = {},
  ) {
    this.tables = inboxTables(table);
    this.schema = inboxSchema(table);
  }

  /** Creates what is missing. Copies of a receiver may call it at once. */
  async migrate(): Promise<void> {
    // Even for an index that exists, CREATE INDEX would wait for every running handler and hold up all stores.
    const { rows } = await this.pool.query('SELECT WHERE to_regclass($1) IS NULL', [this.tables.cursors]);
    // Statements that are sent together run as one transaction, which holds the lock.
    if (rows.length > 0)
      await this.pool.query(`SELECT pg_advisory_xact_lock(hashtext('surehook_inbox'));${this.schema}`);
  }

  /** Gives how many were new. */
  async store(events: ExactEvent[]): Promise<number> {
    const { rows } = await this.pool.query(
      `INSERT INTO ${this.tables.events} (id, type, sequence, body)
       SELECT * FROM unnest($1::text[], $2::text[], $3::bigint[], $4::text[])
       ON CONFLICT (id) DO NOTHING RETURNING id`,
      (['id', 'type', 'sequence', 'raw'] as const).map((field) => events.map((event) => event[field])),
    );
    return rows.length;
  }

  /** Gives the events that ran out of attempts a fresh schedule, and tells how many. */
  async retryFailed(): Promise<number> {
    const { rows } = await this.pool.query(
      `UPDATE ${this.tables.events} SET status = 'pending', attempts = 0, next_attempt_at = now(), finished_at = NULL
       WHERE status = 'failed' RETURNING id`,
    );
    return rows.length;
  }

  /** Empties the bodies of events applied or skipped before then. Their ids stay, so a late replay is still known. */
  async prune(before: Date): Promise<void> {
    await this.pool.query(
      `UPDATE ${this.tables.events} SET body = '' WHERE status IN ('done', 'stale') AND finished_at < $1 AND body <> ''`,
      [before],
    );
  }
}
