import { Injectable } from '@nestjs/common';
import { NotFound, printable } from '#surehook/domain';
import { type Caller, decodeCursor, hashKey, type Page, toPage } from '#surehook/http';
import { changesBetween, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { newId } from '#surehook/runtime';
import { MoreThan, type Repository } from 'typeorm';
import { claimTenant } from '../tenants/claim-tenant';
import { KeyRow } from './key.entity';
import { type CreatedKey, Key, type KeyFilters, type NewKey } from './key.schemas';
import { randomKey } from './random-key';

@Injectable()
export class Keys {
  private readonly rows: Repository<KeyRow>;

  constructor(database: Database) {
    this.rows = database.orm.getRepository(KeyRow);
  }

  async create(
    caller: Caller,
    { role, tenant_id = null, name = null, description = null, expires_at = null }: NewKey,
  ): Promise<CreatedKey> {
    const key = randomKey(role);
    const row = this.rows.create({
      id: newId('key', caller.request?.id),
      hash: hashKey(key),
      role,
      tenant_id,
      name,
      description,
      expires_at,
      last_used_at: null,
      session: false,
    });
    await this.rows.manager.transaction(async (manager) => {
      if (tenant_id !== null) await claimTenant(manager, tenant_id);
      // If an earlier try made the row and crashed, nobody was given its key.
      await manager.upsert(KeyRow, row, ['id']);
      const changes = changesBetween(null, termsOf(row));
      await recordActivity(manager, caller, { action: 'key.created', tenantId: tenant_id, targetId: row.id, changes });
    });
    return { ...Key.parse(row), key };
  }

  async get(id: string): Promise<Key> {
    const row = await this.rows.findOneBy({ id });
    if (!row) throw new NotFound('key');
    return Key.parse(row);
  }

  async list({ cursor, limit, ...filters }: KeyFilters): Promise<Page<Key>> {
    const id = MoreThan(decodeCursor(printable(255), cursor) ?? '');
    const rows = await this.rows.find({ where: { ...filters, id }, order: { id: 'ASC' }, take: limit + 1 });
    return toPage(
      rows,
      limit,
      (row) => row.id,
      (row) => Key.parse(row),
    );
  }

  delete(caller: Caller, id: string): Promise<void> {
    return this.rows.manager.transaction(async (manager) => {
      const row = await manager.findOne(KeyRow, { where: { id }, lock: { mode: 'pessimistic_write' } });
      if (!row) throw new NotFound('key');
      await manager.delete(KeyRow, { id });
      const changes = changesBetween(termsOf(row), null);
      await recordActivity(manager, caller, { action: 'key.deleted', tenantId: row.tenant_id, targetId: id, changes });
    });
  }
}

/** What the activity log shows of a key. Parsing drops its hash. */
function termsOf(row: KeyRow): object {
  return Key.omit({ id: true, tenant_id: true, created_at: true, last_used_at: true, session: true }).parse(row);
}
