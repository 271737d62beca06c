import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class TagPaths1798400001111 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.event_types ADD COLUMN tag_paths text[] NOT NULL DEFAULT '{}';
      CREATE OR REPLACE VIEW surehook.event_types AS SELECT * FROM surehook_control.event_types;
    `);
  }
}
