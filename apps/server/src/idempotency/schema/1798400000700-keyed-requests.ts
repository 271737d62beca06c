import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** A table for each service that has a POST route, since a service's role may write only its own schema. */
export class KeyedRequests1798400000700 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    for (const service of ['control', 'ingest', 'recovery']) {
      await runner.query(`
        CREATE TABLE surehook_${service}.keyed_requests (
          key text PRIMARY KEY,
          body_hash text NOT NULL,
          id text NOT NULL,
          claimed_until timestamptz NOT NULL,
          answer text,
          created_at timestamptz NOT NULL DEFAULT now()
        );
        CREATE INDEX keyed_requests_by_age ON surehook_${service}.keyed_requests (created_at);
      `);
    }
  }
}
