import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class UsedRate1798400000201 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- How many events counted against the tenant's rate, at which millisecond since 1970. Null without a limit.
      ALTER TABLE surehook_ingest.streams ADD rate_used double precision, ADD rate_counted_ms bigint;
    `);
  }
}
