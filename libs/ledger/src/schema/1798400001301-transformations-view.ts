import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class TransformationsView1798400001301 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE VIEW surehook.transformations AS SELECT * FROM surehook_control.transformations');
  }
}
