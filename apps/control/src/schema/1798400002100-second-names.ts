import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class SecondNames1798400002100 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.tenants ADD COLUMN alias text, ADD COLUMN uid text, ADD COLUMN updated_at timestamptz;

      ALTER TABLE surehook_control.event_types
        ADD COLUMN archived boolean NOT NULL DEFAULT false,
        ADD COLUMN deprecated boolean NOT NULL DEFAULT false,
        -- JSON text, like the schema.
        ADD COLUMN metadata text,
        ADD COLUMN created_at timestamptz NOT NULL DEFAULT now();
    `);
  }
}
