import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** The deleted endpoints whose dead letters are no longer listed. */
export class DismissedEndpoints1798400000701 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE surehook_recovery.dismissed_endpoints (endpoint integer PRIMARY KEY);
      CREATE VIEW surehook.dismissed_endpoints AS SELECT * FROM surehook_recovery.dismissed_endpoints;
    `);
  }
}
