import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Erasures1798400001100 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The id of the erasure that emptied the event.
      ALTER TABLE surehook_ingest.events ADD COLUMN erasure text COLLATE "C";

      CREATE TABLE surehook_ingest.erasures (
        id text COLLATE "C" PRIMARY KEY,
        tenant_id text NOT NULL,
        generation integer NOT NULL,
        -- The tenant's feed, and its end when the erasure was asked for. Both are 0 if it had none.
        stream integer NOT NULL,
        last_sequence bigint NOT NULL,
        -- Whom to erase. It names a person, so it is null once ingest has emptied the events and rejected inputs.
        selector jsonb,
        -- The position up to which rejected inputs have been searched.
        searched_through bigint NOT NULL DEFAULT 0,
        events integer NOT NULL DEFAULT 0,
        rejected_inputs integer NOT NULL DEFAULT 0,
        created_at timestamptz NOT NULL DEFAULT now(),
        finished_at timestamptz,
        kafka_copies_until timestamptz NOT NULL
      );
      CREATE INDEX erasures_running ON surehook_ingest.erasures (created_at, id) WHERE finished_at IS NULL;
    `);
  }
}
