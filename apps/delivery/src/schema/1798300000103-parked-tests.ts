import type { MigrationInterface, QueryRunner } from 'typeorm';
import { ConcurrentIndex, irreversible } from '#surehook/postgres';

export class ParkedTests1798300000103 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE surehook_delivery.backlog ADD COLUMN test boolean NOT NULL DEFAULT false');
  }
}

/** Finds a parked test event behind any number of other rows, and costs those no entry. */
export class ParkedTestsIndex1798300000104 extends ConcurrentIndex {
  readonly index = {
    name: 'backlog_tests',
    table: 'surehook_delivery.backlog',
    on: '(endpoint, sequence, run) WHERE test',
  } as const;
}
