import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class AuthType1798400002300 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The rest of "auth" is in "sealed", which a list of endpoints does not open.
      ALTER TABLE surehook_control.endpoints ADD COLUMN auth_type text;
    `);
  }
}
