import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** While a replay's `total` is still being counted, the last sequence that it covers. */
export class CountedThrough1798400002710 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE surehook_recovery.replays ADD COLUMN counted_through bigint');
  }
}
