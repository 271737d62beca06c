import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Identity1798400002400 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- What answers show of an ed25519 key and of the certificates. The private keys are in "sealed".
      ALTER TABLE surehook_control.endpoints ADD COLUMN public_key text, ADD COLUMN tls jsonb;
    `);
  }
}
