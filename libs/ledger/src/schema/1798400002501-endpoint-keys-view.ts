import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class EndpointKeysView1798400002501 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE OR REPLACE VIEW surehook.keys AS SELECT * FROM surehook_control.keys');
  }
}
