import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '../irreversible';

export class Publication1798150000060 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The column list keeps bodies out of the stream: workers read them from the table.
      CREATE PUBLICATION surehook FOR TABLE
        surehook_ingest.events (stream, sequence, accepted_at, endpoints, test, traceparent),
        surehook_recovery.replay_items
      WITH (publish = 'insert');
    `);
  }
}
