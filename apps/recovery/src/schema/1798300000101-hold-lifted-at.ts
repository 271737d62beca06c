import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** When the endpoint was last told to be enabled. Unlike `enabled_at`, it moves even if it was enabled already. */
export class HoldLiftedAt1798300000101 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE surehook_recovery.endpoint_states ADD COLUMN hold_lifted_at timestamptz');
  }
}
