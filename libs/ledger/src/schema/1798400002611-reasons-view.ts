import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ReasonsView1798400002611 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW surehook.listed_deliveries AS
        SELECT endpoint, sequence, status, reason, stream FROM surehook_history.deliveries;
    `);
  }
}
