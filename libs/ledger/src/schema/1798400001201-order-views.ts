import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class OrderViews1798400001201 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE VIEW surehook.turns AS SELECT endpoint, sequence, subject FROM surehook_delivery.turns WHERE NOT finished;

      -- A job that waits for its turn counts as parked, so the audit does not take it for missing.
      CREATE OR REPLACE VIEW surehook.backlog AS
        SELECT sequence, run_started_at, endpoint, stream, run, attempt, client_errors, tried, traceparent
        FROM surehook_delivery.backlog
        UNION ALL
        SELECT sequence, run_started_at, endpoint, stream, run, attempt, client_errors, attempt > 1, traceparent
        FROM surehook_delivery.held_jobs;
    `);
  }
}
