import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Publication1798150000060 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The column list keeps bodies out of the stream: workers read them from the table.
      CREATE PUBLICATION surehook FOR TABLE
        surehook_ingest.events (stream, sequence, accepted_at, endpoints, test, traceparent),
        surehook_recovery.replay_items,
        surehook_recovery.outbox
      WITH (publish = 'insert');

      -- For the relay's scan after a lost slot.
      CREATE VIEW surehook.notice_outbox AS SELECT * FROM surehook_recovery.outbox;
    `);
  }
}
