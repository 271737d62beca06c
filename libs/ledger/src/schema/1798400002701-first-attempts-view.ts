import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class FirstAttemptsView1798400002701 implements MigrationInterface {
  down = irreversible;

  // With the condition outside the union, Postgres can merge the two primary keys, and need not sort.
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW surehook.attempts AS SELECT * FROM (
        SELECT sequence, started_at, endpoint, run, attempt, duration_ms, status_code, test, error, response_body, url,
               traceparent, shaping, response_truncated
        FROM surehook_history.attempts
        UNION ALL
        SELECT sequence, started_at, endpoint, 1, 1, duration_ms, status_code, false, NULL::text, response_body, url,
               regexp_replace(encode(trace, 'hex'), '(.{32})(.{16})', '00-\\1-\\2-'), coalesce(shaping, '{"payload":"full"}'), false
        FROM surehook_history.deliveries
      ) made WHERE started_at IS NOT NULL`);
  }
}
