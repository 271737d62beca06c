import { Injectable } from '@nestjs/common';
import type { Credentials, LinkTerms, StoredKey } from '#surehook/http';
import { isLinkEnded, linkTermsOf, noteKeyUses } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { log } from '#surehook/runtime';

// A use is noted once a minute at most, and no request waits for that.
const FIND_KEYS = {
  name: 'find_keys',
  text: `
    SELECT id, hash, name, role, tenant_id, endpoint_id,
           (last_used_at > now() - interval '1 minute') IS NOT TRUE AS is_unnoted
    FROM surehook.keys WHERE hash = ANY($1) AND (expires_at <= now()) IS NOT TRUE`,
};

@Injectable()
export class StoredCredentials implements Credentials {
  private isNoting = false;
  private readonly unnoted = new Set<string>();

  constructor(private readonly database: Database) {}

  async findKeys(hashes: string[]): Promise<StoredKey[]> {
    const keys = await this.database.hot.query<StoredKey & { is_unnoted: boolean }>(FIND_KEYS, [hashes]);
    for (const { id, is_unnoted } of keys) if (is_unnoted) this.unnoted.add(id);
    if (this.unnoted.size > 0 && !this.isNoting) void this.noteUses();
    return keys;
  }

  linkTermsOf(tenantId: string): Promise<LinkTerms> {
    return linkTermsOf(this.database.hot, tenantId);
  }

  isLinkEnded(id: string): Promise<boolean> {
    return isLinkEnded(this.database.hot, id);
  }

  private async noteUses(): Promise<void> {
    this.isNoting = true;
    while (this.unnoted.size > 0) {
      const ids = [...this.unnoted];
      await noteKeyUses(this.database, ids).catch((err) => log.warn({ err }, "could not note keys' last use"));
      for (const id of ids) this.unnoted.delete(id);
    }
    this.isNoting = false;
  }
}
