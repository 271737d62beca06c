import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class EndedLinksView1798400002121 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE VIEW surehook.ended_links AS SELECT id FROM surehook_control.ended_links;
    `);
  }
}
