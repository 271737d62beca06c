import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class SecondNameViews1798400002103 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE VIEW surehook.tenant_names AS SELECT id AS tenant_id, alias, uid, updated_at FROM surehook_control.tenants;
      CREATE OR REPLACE VIEW surehook.event_types AS SELECT * FROM surehook_control.event_types;
    `);
  }
}
