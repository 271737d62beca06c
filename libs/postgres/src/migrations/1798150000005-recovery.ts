import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '../irreversible';

export class Recovery1798150000005 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_recovery;

      -- Each row starts a run of a delivery, from 2 on. The relay carries it to the worker.
      CREATE TABLE surehook_recovery.replay_items (
        sequence bigint NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        endpoint integer NOT NULL,
        stream integer NOT NULL,
        run integer NOT NULL,
        cancel boolean NOT NULL DEFAULT false,
        test boolean NOT NULL DEFAULT false,
        traceparent text NOT NULL,
        PRIMARY KEY (endpoint, sequence, run)
      );

      -- An endpoint with no row is enabled and healthy.
      CREATE TABLE surehook_recovery.endpoint_states (
        endpoint integer PRIMARY KEY,
        status text NOT NULL DEFAULT 'enabled',
        disabled_reason text,
        failure_streak integer NOT NULL DEFAULT 0,
        failing_since timestamptz,
        last_error text,
        last_status_code integer
      );
    `);
  }
}
