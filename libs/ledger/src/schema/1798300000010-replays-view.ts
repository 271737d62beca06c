import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ReplaysView1798300000010 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- For retention, which spares the events that these have yet to send.
      CREATE VIEW surehook.running_replays AS
        SELECT endpoint, include, fed_through, last_sequence, catch_up_to
        FROM surehook_recovery.replays WHERE status = 'running';
    `);
  }
}
