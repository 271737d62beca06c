import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class RetryAftersView1798300000102 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Until when each endpoint is held by a Retry-After. One counts while the endpoint has the URL that asked for it,
      -- and has not been enabled since. A worker of release 0.1.0 records neither, so its holds run their time.
      CREATE VIEW surehook.retry_afters AS
        SELECT h.endpoint, CASE
          WHEN (SELECT true FROM surehook_delivery.retry_afters r
                WHERE r.endpoint = h.endpoint AND r.until = h.retry_after_until LIMIT 1)
          THEN (SELECT max(r.until) FROM surehook_delivery.retry_afters r
                WHERE r.endpoint = h.endpoint
                  AND (r.endpoint_id, r.url) = (SELECT id, url FROM surehook_control.endpoints WHERE endpoint = h.endpoint)
                  AND (r.asked_at < (SELECT greatest(enabled_at, hold_lifted_at) FROM surehook_recovery.endpoint_states
                                     WHERE endpoint = h.endpoint)) IS NOT TRUE)
          ELSE h.retry_after_until
        END AS until
        FROM surehook_delivery.holds h WHERE h.retry_after_until IS NOT NULL;
    `);
  }
}
