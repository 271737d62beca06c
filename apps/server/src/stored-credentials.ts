import { Injectable } from '@nestjs/common';
import type { Credentials, StoredKey } from '#surehook/http';
import { generationOf } from '#surehook/ledger';
import { Database } from '#surehook/postgres';

const FIND_KEYS = { name: 'find_keys', text: 'SELECT hash, role, tenant_id FROM surehook.keys WHERE hash = ANY($1)' };
const GENERATION = `SELECT ${generationOf('$1')} AS generation`;

@Injectable()
export class StoredCredentials implements Credentials {
  constructor(private readonly database: Database) {}

  findKeys(hashes: string[]): Promise<StoredKey[]> {
    return this.database.hot.query(FIND_KEYS, [hashes]);
  }

  async generationOf(tenantId: string): Promise<number> {
    return (await this.database.hot.query<{ generation: number }>(GENERATION, [tenantId]))[0]!.generation;
  }
}
