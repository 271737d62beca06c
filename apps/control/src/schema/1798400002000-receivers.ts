import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Receivers1798400002000 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.endpoints
        ADD COLUMN header_prefix text,
        ADD COLUMN signing text NOT NULL DEFAULT 'hmac',
        ADD COLUMN destination text NOT NULL DEFAULT 'http',
        -- What its destination needs besides the URL, such as an exchange. Credentials are in "sealed".
        ADD COLUMN options jsonb;
    `);
  }
}
