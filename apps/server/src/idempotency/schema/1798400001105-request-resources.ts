import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class RequestResources1798400001105 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The id in the request's path, by which an erasure finds the answers that it must remove.
      ALTER TABLE surehook_control.keyed_requests ADD COLUMN resource text;
      ALTER TABLE surehook_ingest.keyed_requests ADD COLUMN resource text;
      ALTER TABLE surehook_recovery.keyed_requests ADD COLUMN resource text;
    `);
  }
}
