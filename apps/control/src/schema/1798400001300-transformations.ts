import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Transformations1798400001300 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_control.endpoints ADD COLUMN transformation text;

      -- Each version of an endpoint's code, with the URL that the code was shown.
      CREATE TABLE surehook_control.transformations (
        endpoint integer REFERENCES surehook_control.endpoints ON DELETE CASCADE,
        version integer,
        source text NOT NULL,
        url text NOT NULL,
        PRIMARY KEY (endpoint, version)
      );
    `);
  }
}
