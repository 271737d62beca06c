import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class UnmatchedEvents1798400000500 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- For each source and hour: how many of its events matched no endpoint, and the last of them.
      CREATE TABLE surehook_ingest.unmatched_events (
        kind text NOT NULL,
        name text NOT NULL,
        hour timestamptz NOT NULL,
        count bigint NOT NULL,
        accepted_at timestamptz NOT NULL,
        -- The tenant's generation at the time. Once the tenant is erased, the next three are null.
        generation integer NOT NULL,
        tenant_id text,
        type text,
        event_id text,
        PRIMARY KEY (kind, name, hour)
      );
    `);
  }
}
