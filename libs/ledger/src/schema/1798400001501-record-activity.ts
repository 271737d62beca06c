import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class RecordActivity1798400001501 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Lets every service add to control's table, and do nothing else with it.
      CREATE FUNCTION surehook.record_activity(text, text, text, text, text, text, text, text, text, json)
      RETURNS void SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
        INSERT INTO surehook_control.activity
          (id, actor, role, ip, forwarded_for, action, tenant_id, endpoint_id, target_id, changes, generation)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10,
          coalesce((SELECT generation FROM surehook_control.tenants WHERE id = $7), 0))
      $$ LANGUAGE sql;
    `);
  }
}
