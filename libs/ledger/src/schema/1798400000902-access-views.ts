import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class AccessViews1798400000902 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW surehook.keys AS SELECT * FROM surehook_control.keys;
      CREATE VIEW surehook.link_terms AS
        SELECT id AS tenant_id, generation, link_epoch AS epoch FROM surehook_control.tenants;

      -- Every service with routes sees keys used, but none except control may write to their table.
      CREATE FUNCTION surehook.note_key_uses(ids text[]) RETURNS void SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
        UPDATE surehook_control.keys SET last_used_at = now()
        WHERE id IN (SELECT id FROM surehook_control.keys WHERE id = ANY(ids) FOR NO KEY UPDATE SKIP LOCKED)
      $$ LANGUAGE sql;
    `);
  }
}
