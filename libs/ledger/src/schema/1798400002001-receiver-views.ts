import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class ReceiverViews1798400002001 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A view can gain columns only at its end, so those that it had are spelled out.
      CREATE OR REPLACE VIEW surehook.endpoints AS
        SELECT e.endpoint, e.id, e.tenant_id, e.url, e.description, e.event_types, e.api_versions, e.payload,
               e.legacy_signature, e.timeout_ms, e.max_concurrency, e.rate_limit, e.notify_emails, e.sealed,
               e.header_names, e.has_credentials, e.idempotency_key, e.version, e.created_at, e.updated_at, e.deleted_at,
               s.stream, coalesce(h.status, 'enabled') AS status,
               e.channels, e.filter, e.transformation_version, e.ordering, e.batch,
               e.header_prefix, e.signing, e.destination, e.options
        FROM surehook_control.endpoints e
        LEFT JOIN surehook_control.tenants t ON t.id = e.tenant_id
        LEFT JOIN surehook_ingest.streams s ON s.tenant_id = e.tenant_id AND s.generation = t.generation
        LEFT JOIN surehook_recovery.endpoint_states h ON h.endpoint = e.endpoint;
    `);
  }
}
