import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Delivery1798150000003 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_delivery;

      CREATE TABLE surehook_delivery.backlog (
        sequence bigint NOT NULL,
        run_started_at timestamptz NOT NULL,
        endpoint integer NOT NULL,
        stream integer NOT NULL,
        run integer NOT NULL,
        attempt integer NOT NULL,
        client_errors integer NOT NULL,
        -- attempt > 1. In the key, it puts untried deliveries first and still finds a delivery in two probes.
        tried boolean NOT NULL,
        traceparent text NOT NULL,
        PRIMARY KEY (endpoint, tried, sequence, run, attempt)
      );
      -- Partial in name only. Planning on an empty table, Postgres would otherwise find single rows through this index.
      CREATE INDEX backlog_by_age ON surehook_delivery.backlog (endpoint, run_started_at)
        WHERE run_started_at > '-infinity';

      -- One row for each endpoint that has a backlog or is being held back.
      CREATE TABLE surehook_delivery.holds (
        endpoint integer PRIMARY KEY,
        backlog bigint NOT NULL DEFAULT 0,
        waiting_on text NOT NULL,
        retry_after_until timestamptz
      ) WITH (fillfactor = 30);
    `);
  }
}
