import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class NarrowerReplaysView1798400002122 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW surehook.running_replays AS
        SELECT endpoint, include, fed_through, last_sequence, catch_up_to, include_only
        FROM surehook_recovery.replays WHERE status = 'running';
    `);
  }
}
