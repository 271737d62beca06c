import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** A view's `*` is fixed when it is made, so this one lacked the columns that its table has gained. */
export class AttemptsView1798400002203 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE OR REPLACE VIEW surehook.attempts AS SELECT * FROM surehook_history.attempts');
  }
}
