import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class ChannelsAndTags1798400000912 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE surehook_ingest.events ADD COLUMN channels text[], ADD COLUMN tags text[]');
  }
}
