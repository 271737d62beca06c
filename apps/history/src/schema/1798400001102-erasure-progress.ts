import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class HistoryErasureProgress1798400001102 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The sequence up to which this service has done its part of an erasure.
      CREATE TABLE surehook_history.erasure_progress (
        erasure text COLLATE "C" PRIMARY KEY,
        through bigint NOT NULL,
        done boolean NOT NULL
      );
    `);
  }
}
