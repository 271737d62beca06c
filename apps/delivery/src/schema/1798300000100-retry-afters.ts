import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** A table of its own, since a column in `holds` would break a prepared statement of release 0.1.0. */
export class RetryAfters1798300000100 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Each Retry-After that has not run out: who asked for it, in answer to a request that began when.
      -- holds.retry_after_until is the latest of them, whether or not it has been lifted.
      CREATE TABLE surehook_delivery.retry_afters (
        until timestamptz NOT NULL,
        asked_at timestamptz NOT NULL,
        endpoint integer NOT NULL,
        endpoint_id text NOT NULL,
        url text NOT NULL,
        PRIMARY KEY (endpoint, until, asked_at)
      )`);
  }
}
