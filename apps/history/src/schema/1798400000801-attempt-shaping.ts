import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** `shaping` is the JSON of how the body was made. It is null where release 0.1.0 made or logged the attempt. */
export class AttemptShaping1798400000801 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE surehook_history.attempts
        ADD COLUMN shaping text,
        ADD COLUMN response_truncated boolean NOT NULL DEFAULT false`);
  }
}
