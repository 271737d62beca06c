import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

const TEXTS = 'id original_id type api_version subject endpoints traceparent body channels tags erasure padding';

/**
 * Postgres compresses only rows of over 2 KB, and most events are smaller. Padding takes them past that size, and itself
 * shrinks to some 30 bytes. `body` stays a text to every reader, and rows that are stored already are left as they are.
 */
export class CompressedEvents1798400002601 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    const inRow = TEXTS.split(' ').map((column) => `ALTER COLUMN ${column} SET STORAGE MAIN`);
    await runner.query(`
      ALTER TABLE surehook_ingest.events ADD COLUMN padding text;
      -- The low target has Postgres go on compressing after the padding. MAIN keeps it from moving values to another table.
      ALTER TABLE surehook_ingest.events
        ALTER COLUMN padding SET DEFAULT repeat(' ', 1400), SET (toast_tuple_target = 128), ${inRow.join(', ')};
    `);
  }
}
