import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class NamedKeys1798400000901 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.keys
        ADD COLUMN name text, ADD COLUMN expires_at timestamptz, ADD COLUMN last_used_at timestamptz;

      -- Goes up each time that the tenant's portal links are ended.
      ALTER TABLE surehook_control.tenants ADD COLUMN link_epoch integer NOT NULL DEFAULT 0;
    `);
  }
}
