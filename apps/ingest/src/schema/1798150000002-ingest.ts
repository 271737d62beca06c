import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Ingest1798150000002 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_ingest;

      -- Updated by every batch: spare room keeps the new versions on their page.
      CREATE TABLE surehook_ingest.streams (
        stream integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        tenant_id text NOT NULL,
        generation integer NOT NULL,
        last_sequence bigint NOT NULL DEFAULT 0,
        last_accepted_at timestamptz,
        -- The highest sequence that retention has removed.
        purged_through bigint NOT NULL DEFAULT 0,
        created_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE (tenant_id, generation)
      ) WITH (fillfactor = 30);

      CREATE TABLE surehook_ingest.events (
        sequence bigint NOT NULL,
        -- In whole milliseconds, and never less than that of an earlier sequence.
        accepted_at timestamptz NOT NULL,
        stream integer NOT NULL,
        test boolean NOT NULL DEFAULT false,
        id text COLLATE "C" NOT NULL,
        -- The producer's id, where it had to be hashed into a usable one.
        original_id text COLLATE "C",
        type text COLLATE "C" NOT NULL,
        api_version text NOT NULL,
        subject text COLLATE "C",
        endpoints integer[] NOT NULL,
        traceparent text NOT NULL,
        body text NOT NULL,
        PRIMARY KEY (stream, sequence),
        UNIQUE (id, stream)
      );
      CREATE INDEX events_by_type ON surehook_ingest.events (type, stream, sequence);
      CREATE INDEX events_by_subject ON surehook_ingest.events (subject, stream, sequence) WHERE subject IS NOT NULL;
      CREATE INDEX events_by_original_id ON surehook_ingest.events USING hash (original_id) WHERE original_id IS NOT NULL;
    `);
  }
}
