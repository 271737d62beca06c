import { CATALOG_LEASE_MS, SchemaChecker } from '#surehook/catalog';
import { Database } from '#surehook/postgres';
import { Injectable } from '@nestjs/common';
import { EnforcedSchemas } from './enforced-schemas';

const ENFORCED = 'FROM surehook.event_types WHERE enforce AND schema IS NOT NULL';
const DIGEST = {
  name: 'catalog_digest',
  text: `SELECT md5(string_agg(type || updated_at, ',' ORDER BY type)) AS digest ${ENFORCED}`,
};

/** Ingest's copy of the catalog. It is renewed only while events arrive, and then ahead of time, so few wait for it. */
@Injectable()
export class CatalogCache {
  private readonly checker = new SchemaChecker();
  private schemas = new EnforcedSchemas(this.checker);
  private digest: string | null = null;
  private readAt = -Infinity;
  private renewal?: Promise<void>;

  constructor(private readonly database: Database) {}

  async enforced(): Promise<EnforcedSchemas> {
    const askedAt = performance.now();
    if (askedAt - this.readAt > CATALOG_LEASE_MS / 2) this.renew().catch(() => {}); // whoever has to wait hears of it
    while (askedAt - this.readAt >= CATALOG_LEASE_MS) await this.renew();
    return this.schemas;
  }

  private renew(): Promise<void> {
    return (this.renewal ??= this.read().finally(() => (this.renewal = undefined)));
  }

  private async read(): Promise<void> {
    const startedAt = performance.now();
    const { digest } = (await this.database.hot.query<{ digest: string | null }>(DIGEST))[0]!;
    if (digest !== this.digest) {
      const rows = await this.database.hot.query<{ type: string; schema: string }>(`SELECT type, schema ${ENFORCED}`);
      this.schemas = new EnforcedSchemas(this.checker, new Map(rows.map(({ type, schema }) => [type, schema])));
      this.digest = digest;
    }
    this.readAt = startedAt;
  }
}
