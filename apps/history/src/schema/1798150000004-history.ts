import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class History1798150000004 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_history;

      -- The fold of a delivery's facts. One that stays without any gets a row of run 0, so that lists find it.
      CREATE TABLE surehook_history.deliveries (
        sequence bigint NOT NULL,
        -- Of the fact that gave it this status.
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
      CREATE INDEX deliveries_by_status ON surehook_history.deliveries (status, endpoint, sequence);
      CREATE INDEX deliveries_due ON surehook_history.deliveries (next_attempt_at) WHERE next_attempt_at IS NOT NULL;

      -- Every delivery of the feed's events up to here has a row.
      CREATE TABLE surehook_history.listed_feeds (
        stream integer PRIMARY KEY,
        listed_through bigint NOT NULL
      ) WITH (fillfactor = 50);

      -- One row for each request: an attempt that is made again after a crash has two.
      CREATE TABLE surehook_history.attempts (
        sequence bigint NOT NULL,
        started_at timestamptz NOT NULL,
        endpoint integer NOT NULL,
        run integer NOT NULL,
        attempt integer NOT NULL,
        duration_ms integer NOT NULL,
        status_code integer,
        test boolean NOT NULL DEFAULT false,
        error text,
        response_body text,
        url text NOT NULL,
        traceparent text NOT NULL,
        PRIMARY KEY (endpoint, sequence, run, attempt, started_at)
      );

      -- A histogram of the attempts' durations, for each endpoint and five minutes.
      CREATE TABLE surehook_history.stats (
        start timestamptz NOT NULL,
        total_ms bigint NOT NULL,
        endpoint integer NOT NULL,
        duration_class integer NOT NULL,
        succeeded integer NOT NULL,
        failed integer NOT NULL,
        PRIMARY KEY (endpoint, start, duration_class)
      ) WITH (fillfactor = 70);
    `);
  }
}
