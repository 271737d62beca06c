import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** The ids of the rejected inputs that were discarded. They never expire, since a scan can meet an outbox's row at any age. */
export class DiscardedInputs1798400000802 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`CREATE TABLE surehook_ingest.discarded_inputs (id text COLLATE "C" PRIMARY KEY)`);
  }
}
