import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The first of three steps that partition the events. The ledger's `PartitionedEvents` is the last. */
export class Periods1798400002602 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- They count down from -1, since Postgres looks in the lowest partition first and most lookups want a new event.
      CREATE TABLE surehook_ingest.periods (
        period integer PRIMARY KEY,
        began_at timestamptz NOT NULL,
        ended_at timestamptz,
        -- When retention first came to drop it, and the last of its events that the sweep has judged.
        due_at timestamptz,
        swept_stream integer NOT NULL DEFAULT 0,
        swept_sequence bigint NOT NULL DEFAULT 0
      );

      -- Once that period is dropped, the feed has lost events up to that sequence.
      ALTER TABLE surehook_ingest.streams ADD swept_period integer, ADD swept_through bigint;

      -- A loose event has 0 if it was stored before there were periods, and 1 if it was carried out of one.
      ALTER TABLE surehook_ingest.events
        ADD period integer NOT NULL DEFAULT 0, ADD CONSTRAINT is_loose CHECK (period >= 0) NOT VALID;
    `);
  }
}
