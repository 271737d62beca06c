import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Order1798400001200 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A row for each unfinished delivery of an ordered endpoint. A finished one stays until the delivery log shows it.
      CREATE TABLE surehook_delivery.turns (
        sequence bigint NOT NULL,
        endpoint integer NOT NULL,
        stream integer NOT NULL,
        run integer NOT NULL,
        finished boolean NOT NULL DEFAULT false,
        subject text COLLATE "C",
        -- The JSON of the fact that finished the run, in case its worker dies before Kafka has it.
        fact text,
        PRIMARY KEY (endpoint, sequence)
      );
      CREATE INDEX turns_by_state ON surehook_delivery.turns (finished, endpoint, sequence);
      CREATE INDEX turns_by_subject ON surehook_delivery.turns (endpoint, subject, sequence)
        WHERE NOT finished AND subject IS NOT NULL;

      -- Every event up to here that the endpoint was still owed has been given a turn.
      CREATE TABLE surehook_delivery.turn_cursors (
        endpoint integer PRIMARY KEY,
        listed_through bigint NOT NULL
      ) WITH (fillfactor = 30);

      -- Jobs that wait for their turn. They are apart from the backlog, so that a lane never has to step over them.
      CREATE TABLE surehook_delivery.held_jobs (
        sequence bigint NOT NULL,
        run_started_at timestamptz NOT NULL,
        endpoint integer NOT NULL,
        stream integer NOT NULL,
        run integer NOT NULL,
        attempt integer NOT NULL,
        client_errors integer NOT NULL,
        traceparent text NOT NULL,
        -- The endpoint's ordering when the job was held.
        ordering text NOT NULL,
        PRIMARY KEY (endpoint, sequence, run, attempt)
      );
      -- Partial in name only, like backlog_by_age.
      CREATE INDEX held_jobs_by_age ON surehook_delivery.held_jobs (endpoint, ordering, run_started_at)
        WHERE run_started_at > '-infinity';
    `);
  }
}
