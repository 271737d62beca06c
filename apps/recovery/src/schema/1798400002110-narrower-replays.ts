import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class NarrowerReplays1798400002110 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- "include" keeps a value that the previous release knows. Where the replay has another, that is in "include_only".
      ALTER TABLE surehook_recovery.replays ADD COLUMN include_only text, ADD COLUMN channel text, ADD COLUMN event_id text;
    `);
  }
}
