import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** A replay of `failed` is stored as one of `dead` with this flag, since release 0.1.0 fails on an `include` that it does not know. */
export class ReplaysWithRetries1798400000800 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE surehook_recovery.replays ADD COLUMN with_retries boolean NOT NULL DEFAULT false`);
  }
}
