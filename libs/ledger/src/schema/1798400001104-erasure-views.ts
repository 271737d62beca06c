import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class ErasureViews1798400001104 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW surehook.events AS SELECT * FROM surehook_ingest.events;

      -- The erasures whose events are empty, and which now wait for history and recovery.
      CREATE VIEW surehook.open_erasures AS
        SELECT id, tenant_id, stream, events, created_at FROM surehook_ingest.erasures
        WHERE finished_at IS NULL AND selector IS NULL;

      CREATE VIEW surehook.erasure_times AS SELECT created_at, finished_at FROM surehook_ingest.erasures;

      CREATE VIEW surehook.erasures_followed AS
        SELECT erasure FROM surehook_history.erasure_progress h JOIN surehook_recovery.erasure_progress r USING (erasure)
        WHERE h.done AND r.done;
    `);
  }
}
