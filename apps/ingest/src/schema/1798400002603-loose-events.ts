import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Reads the table while writes go on, so that it can then become a partition without being read under a lock. */
export class LooseEvents1798400002603 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE surehook_ingest.events VALIDATE CONSTRAINT is_loose');
  }
}
