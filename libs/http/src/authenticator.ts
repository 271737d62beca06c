import { Injectable } from '@nestjs/common';
import { Batcher } from '#surehook/runtime';
import { hash } from 'node:crypto';
import { AdminKeys } from './admin-keys';
import type { Caller } from './caller';
import { Credentials, type StoredKey } from './credentials';
import { PortalLinks } from './portal-links';
import { Unauthenticated } from '#surehook/domain';

/**
 * Keys are long and random, so a plain hash is as good as a slow one. The hash of a reader's key is marked, so that
 * release 0.1.0 does not find it: that release would let it read all of its tenant.
 */
export function hashKey(key: string): string {
  return (key.startsWith('surehook_reader_') ? 'reader:' : '') + hash('sha256', key);
}

function callerOf({ id, name, role, tenant_id, endpoint_id }: StoredKey): Caller {
  const caller = { role, actor: name ?? id, keyId: id, tenantId: tenant_id ?? undefined };
  return endpoint_id === null ? caller : { ...caller, role: 'reader', endpointId: endpoint_id };
}

@Injectable()
export class Authenticator {
  private readonly adminHashes: string[];
  // Batched, not cached: a deleted key stops working at once, in every process.
  private readonly lookups = new Batcher((hashes: string[]) => this.findKeys(hashes));

  constructor(
    adminKeys: AdminKeys,
    private readonly credentials: Credentials,
    private readonly portalLinks: PortalLinks,
  ) {
    this.adminHashes = adminKeys.all.map(hashKey);
  }

  async identify(authorization = ''): Promise<Caller> {
    const key = /^Bearer +(\S.*)$/i.exec(authorization)?.[1];
    if (!key) throw new Unauthenticated('unauthenticated', 'Send a key as "Authorization: Bearer KEY"');
    // Hashes are compared, so the time that this takes says nothing of the key.
    const keyHash = hashKey(key);
    if (this.adminHashes.includes(keyHash)) return { role: 'admin', actor: 'admin' };
    const caller = await (key.includes('.') ? this.portalLinks.identify(key) : this.lookups.add(keyHash));
    if (!caller) throw new Unauthenticated('unauthenticated', 'The key is unknown, deleted or expired');
    return caller;
  }

  private async findKeys(hashes: string[]): Promise<(Caller | undefined)[]> {
    const rows = await this.credentials.findKeys([...new Set(hashes)]);
    const callers = new Map(rows.map((row) => [row.hash, callerOf(row)]));
    return hashes.map((keyHash) => callers.get(keyHash));
  }
}
