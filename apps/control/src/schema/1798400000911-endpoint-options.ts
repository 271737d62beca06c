import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class EndpointOptions1798400000911 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.endpoints
        ADD COLUMN channels text[],
        -- JSON text, so that its numbers keep every digit.
        ADD COLUMN filter text,
        -- Names the code in use. Earlier versions are kept, to make an attempt's bytes again.
        ADD COLUMN transformation_version integer,
        ADD COLUMN ordering text NOT NULL DEFAULT 'none',
        ADD COLUMN batch jsonb;
    `);
  }
}
