import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class FirstStatus1798400002202 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Lets control write to recovery's table, but only for an endpoint that the same transaction created.
      CREATE FUNCTION surehook.set_first_status(integer, text)
      RETURNS void SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
        INSERT INTO surehook_recovery.endpoint_states (endpoint, status, disabled_reason)
        SELECT endpoint, $2, CASE WHEN $2 = 'disabled' THEN 'manual' END
        FROM surehook_control.endpoints WHERE endpoint = $1 AND created_at = now()
      $$ LANGUAGE sql;
    `);
  }
}
