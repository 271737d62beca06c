import { CATALOG_LEASE_MS, SchemaChecker } from '#surehook/catalog';
import { Database } from '#surehook/postgres';
import { Injectable } from '@nestjs/common';
import type { EventInput } from '../accept/event-input';
import { EnforcedSchemas } from './enforced-schemas';
import { payloadTags } from './payload-tags';

const COPIED = "FROM surehook.event_types WHERE enforce OR tag_paths <> '{}'";
const TYPES = `SELECT type, CASE WHEN enforce THEN schema END AS schema, tag_paths ${COPIED}`;
const DIGEST = {
  name: 'catalog_digest',
  text: `SELECT md5(string_agg(type || updated_at, ',' ORDER BY type)) AS digest ${COPIED}`,
};

/** Ingest's copy of the catalog. It is renewed only while events arrive, and then ahead of time, so few wait for it. */
@Injectable()
export class CatalogCache {
  private readonly checker = new SchemaChecker();
  private schemas = new EnforcedSchemas(this.checker);
  private tagPaths = new Map<string, string[]>();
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

  /** Adds the tags that the catalog takes from payloads. Call `enforced` first, which renews the copy. */
  addTags(inputs: EventInput[]): void {
    for (const input of inputs) {
      const paths = this.tagPaths.get(input.type);
      const tags = paths && payloadTags(input.data, paths);
      if (tags?.length) input.tags = [...new Set([...(input.tags ?? []), ...tags])];
    }
  }

  private renew(): Promise<void> {
    return (this.renewal ??= this.read().finally(() => (this.renewal = undefined)));
  }

  private async read(): Promise<void> {
    const startedAt = performance.now();
    const { digest } = (await this.database.hot.query<{ digest: string | null }>(DIGEST))[0]!;
    if (digest !== this.digest) {
      const rows = await this.database.hot.query<{ type: string; schema: string | null; tag_paths: string[] }>(TYPES);
      const schemas = rows.flatMap(({ type, schema }) => (schema === null ? [] : [[type, schema] as const]));
      this.schemas = new EnforcedSchemas(this.checker, new Map(schemas));
      this.tagPaths = new Map(rows.map(({ type, tag_paths }) => [type, tag_paths]));
      this.digest = digest;
    }
    this.readAt = startedAt;
  }
}
