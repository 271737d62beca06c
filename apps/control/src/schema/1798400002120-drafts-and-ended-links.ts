import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class DraftsAndEndedLinks1798400002120 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.endpoints ADD COLUMN transformation_draft text;

      -- Portal links that their holders have given up, until they would have expired.
      CREATE TABLE surehook_control.ended_links (id text PRIMARY KEY, expires_at timestamptz NOT NULL);
      CREATE INDEX ended_links_by_expiry ON surehook_control.ended_links (expires_at);
    `);
  }
}
