import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** The certificates of whose expiry the owner has been told. */
export class ToldExpiries1798400002402 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE surehook_recovery.told_expiries (
        endpoint integer,
        part text,
        expires_at timestamptz,
        PRIMARY KEY (endpoint, part, expires_at)
      );
      CREATE VIEW surehook.told_expiries AS SELECT * FROM surehook_recovery.told_expiries;
    `);
  }
}
