import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class CertificatesView1798400002403 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE VIEW surehook.certificates AS
        SELECT e.endpoint, c.part, c.subject, c.expires_at::timestamptz
        FROM surehook_control.endpoints e,
             LATERAL (VALUES ('cert', e.tls ->> 'subject', e.tls ->> 'expires_at'),
                             ('ca', e.tls ->> 'ca_subject', e.tls ->> 'ca_expires_at')) c (part, subject, expires_at)
        WHERE e.tls IS NOT NULL AND e.deleted_at IS NULL AND c.expires_at IS NOT NULL;
    `);
  }
}
