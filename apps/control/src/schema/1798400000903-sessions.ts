import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Sessions1798400000903 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE surehook_control.keys ADD COLUMN session boolean NOT NULL DEFAULT false');
  }
}
