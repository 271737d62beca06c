import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class EndpointLabels1798400002200 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.endpoints
        ADD COLUMN uid text,
        -- JSON text, so that its numbers keep every digit.
        ADD COLUMN metadata text;
    `);
  }
}
