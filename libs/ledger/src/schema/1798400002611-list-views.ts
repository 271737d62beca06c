import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ListViews1798400002611 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW surehook.listed_deliveries AS
        SELECT endpoint, sequence, status, reason, stream FROM surehook_history.deliveries;

      -- The feeds with events that the log may have no row for. As a join, it would be a probe for each feed.
      CREATE VIEW surehook.unlisted_feeds AS
        SELECT stream, last_sequence FROM surehook_ingest.streams
        EXCEPT SELECT stream, listed_through FROM surehook_history.listed_feeds;
    `);
  }
}
