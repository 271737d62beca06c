import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class TenantLimits1798400000200 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Null stands for the install's default.
      ALTER TABLE surehook_control.tenants ADD events_per_second double precision, ADD max_endpoints integer;
    `);
  }
}
