import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { createDatabase, type TestDatabase } from '#surehook/testing';
import type { Input, Outgoing } from './input';

// With no `created_at`, a row that is accepted twice has two bodies, by which the chaos run tells a lost event from its repeat.
const TABLE = `
  CREATE TABLE webhook_outbox (
    id bigserial PRIMARY KEY, event_id text UNIQUE NOT NULL, tenant_id text NOT NULL, event_type text NOT NULL,
    subject text, payload json NOT NULL, dispatched_at timestamptz)`;

// A writer whose commit went unanswered tries again.
const INSERT = `
  INSERT INTO webhook_outbox (event_id, tenant_id, event_type, payload, subject)
  SELECT coalesce(id, gen_random_uuid()::text), tenant, type, data::json, subject
  FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[]) AS event (id, tenant, type, data, subject)
  ON CONFLICT DO NOTHING`;

const columns = (events: Outgoing[]): unknown[] =>
  (['id', 'tenant', 'type', 'data', 'subject'] as const).map((field) => events.map((event) => event[field]));

/** An application's own database, with an outbox table. */
export class Outbox {
  /** For SUREHOOK_SOURCES. */
  readonly sourcesFile = join(mkdtempSync(join(tmpdir(), 'surehook-sources-')), 'sources.yaml');

  private constructor(readonly database: TestDatabase) {}

  static async create(clusterUrl: string): Promise<Outbox> {
    const outbox = new Outbox(await createDatabase(clusterUrl));
    await outbox.database.sql(TABLE);
    const source = { name: 'app', url: outbox.database.url, table: 'webhook_outbox' };
    writeFileSync(outbox.sourcesFile, stringify({ outboxes: [source] }));
    return outbox;
  }

  readonly commit: Input = async (events) => {
    await this.database.sql(INSERT, columns(events));
  };

  /** Writes the rows, in a transaction that then fails. */
  readonly rollBack: Input = async (events) => {
    const doomed = `WITH written AS (${INSERT} RETURNING 1) SELECT 1 / (count(*) * 0) FROM written`;
    await this.database.sql(doomed, columns(events)).catch((error) => {
      if (error.code !== '22012') throw error;
    });
  };

  async drop(): Promise<void> {
    rmSync(dirname(this.sourcesFile), { recursive: true });
    await this.database.drop();
  }
}
