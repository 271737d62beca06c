import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class LimitsView1798400000202 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW surehook.tenant_versions AS
        SELECT id AS tenant_id, generation, routing_version, events_per_second, max_endpoints
        FROM surehook_control.tenants;
    `);
  }
}
