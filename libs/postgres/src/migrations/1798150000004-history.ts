import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '../irreversible';

export class History1798150000004 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_history;

      -- The fold of a delivery's facts. A delivery with no fact yet has no row.
      CREATE TABLE surehook_history.deliveries (
        sequence bigint NOT NULL,
        -- Of its latest fact.
        updated_at timestamptz NOT NULL,
        next_attempt_at timestamptz,
        endpoint integer NOT NULL,
        stream integer NOT NULL,
        -- The run that the status is about. A later run in replay_items makes the delivery pending again.
        run integer NOT NULL,
        attempt integer NOT NULL,
        status text NOT NULL,
        reason text,
        PRIMARY KEY (endpoint, sequence)
      );
      CREATE INDEX deliveries_unsuccessful ON surehook_history.deliveries (endpoint, status, sequence)
        WHERE status <> 'succeeded';

      CREATE TABLE surehook_history.attempts (
        sequence bigint NOT NULL,
        started_at timestamptz NOT NULL,
        endpoint integer NOT NULL,
        run integer NOT NULL,
        attempt integer NOT NULL,
        duration_ms integer NOT NULL,
        status_code integer,
        error text,
        response_body text,
        url text NOT NULL,
        traceparent text NOT NULL,
        PRIMARY KEY (endpoint, sequence, run, attempt)
      );
    `);
  }
}
