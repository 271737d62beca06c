import { Invalid } from '#surehook/domain';
import { CATALOG_LEASE_MS, compilePayloadSchema, type PayloadCheck } from '#surehook/catalog';
import { Database } from '#surehook/postgres';
import { Injectable } from '@nestjs/common';
import type { EventInput } from '../accept/event-input';

const ENFORCED = 'FROM surehook.event_types WHERE enforce AND schema IS NOT NULL';
const DIGEST = {
  name: 'catalog_digest',
  text: `SELECT md5(string_agg(type || updated_at, ',' ORDER BY type)) AS digest ${ENFORCED}`,
};

/** The schemas that payloads must fit, each compiled when first needed. */
export class EnforcedSchemas {
  private readonly checks = new Map<string, PayloadCheck>();

  constructor(private readonly schemas = new Map<string, string>()) {}

  /** `prefix` starts the path of the fault. */
  check({ type, data }: EventInput, prefix = ''): void {
    const schema = this.schemas.get(type);
    if (schema === undefined) return;
    if (!this.checks.has(type)) this.checks.set(type, compilePayloadSchema(JSON.parse(schema)));
    const fault = this.checks.get(type)!(JSON.parse(data));
    if (fault) throw Invalid.field(prefix + fault.path, fault.message, 'schema_violation');
  }
}

/** Ingest's copy of the catalog. It is renewed only while events arrive, and then ahead of time, so few wait for it. */
@Injectable()
export class CatalogCache {
  private schemas = new EnforcedSchemas();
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
    const { digest } = (await this.database.query<{ digest: string | null }>(DIGEST))[0]!;
    if (digest !== this.digest) {
      const rows = await this.database.query<{ type: string; schema: string }>(`SELECT type, schema ${ENFORCED}`);
      this.schemas = new EnforcedSchemas(new Map(rows.map(({ type, schema }) => [type, schema])));
      this.digest = digest;
    }
    this.readAt = startedAt;
  }
}
