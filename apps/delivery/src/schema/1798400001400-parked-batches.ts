import type { MigrationInterface, QueryRunner } from 'typeorm';
import { ConcurrentIndex, irreversible } from '#surehook/postgres';

export class ParkedBatches1798400001400 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE surehook_delivery.backlog ADD COLUMN batch text');
  }
}

/** Finds the parked retries of one batch, wherever they stand in the backlog, and costs other rows no entry. */
export class ParkedBatchesIndex1798400001401 extends ConcurrentIndex {
  readonly index = {
    name: 'backlog_batches',
    table: 'surehook_delivery.backlog',
    on: '(batch) WHERE batch IS NOT NULL',
  } as const;
}
