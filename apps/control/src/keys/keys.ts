import { Injectable } from '@nestjs/common';
import { Forbidden, Invalid, NotFound, printable, tenantScope } from '#surehook/domain';
import { type Caller, decodeCursor, hashKey, type Page, toPage } from '#surehook/http';
import { changesBetween, type Deed, findEndpoint, recordActivity, scopeOf } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { newId } from '#surehook/runtime';
import { type EntityManager, MoreThan, Not, type Repository } from 'typeorm';
import { claimTenant } from '../tenants/claim-tenant';
import { KeyRow } from './key.entity';
import { type CreatedKey, Key, type KeyFilters, type NewKey } from './key.schemas';
import { randomKey } from './random-key';

const MAX_KEYS_OF_ENDPOINT = 20;

@Injectable()
export class Keys {
  private readonly rows: Repository<KeyRow>;

  constructor(private readonly database: Database) {
    this.rows = database.orm.getRepository(KeyRow);
  }

  async create(
    caller: Caller,
    { role, tenant_id: named, endpoint_id = null, name = null, description = null, expires_at = null }: NewKey,
  ): Promise<CreatedKey> {
    requireEndpointOfTenant(caller, endpoint_id);
    const wanted = { tenant_id: named ?? undefined, endpoint_id: endpoint_id ?? undefined };
    const { tenantId: tenant_id = null } = await scopeOf(this.database, caller, wanted);
    const key = randomKey(endpoint_id === null ? role : 'reader');
    const row = this.rows.create({
      id: newId('key', caller.request?.id),
      hash: hashKey(key),
      role,
      tenant_id,
      endpoint_id,
      name,
      description,
      expires_at,
      last_used_at: null,
      session: false,
    });
    await this.rows.manager.transaction(async (manager) => {
      if (tenant_id !== null) await claimTenant(manager, tenant_id);
      if (endpoint_id !== null) await requireRoom(manager, row.id, tenant_id!, endpoint_id);
      // If an earlier try made the row and crashed, nobody was given its key.
      await manager.upsert(KeyRow, row, ['id']);
      const changes = changesBetween(null, termsOf(row));
      await recordActivity(manager, caller, { action: 'key.created', ...placeOf(row), changes });
    });
    return { ...Key.parse(row), key };
  }

  async get(caller: Caller, id: string): Promise<Key> {
    const row = await this.rows.findOneBy({ id });
    if (!row || !mayManage(caller, row)) throw new NotFound('key');
    return Key.parse(row);
  }

  async list(caller: Caller, { cursor, limit, ...filters }: KeyFilters): Promise<Page<Key>> {
    tenantScope(caller, filters.tenant_id);
    requireEndpointOfTenant(caller, filters.endpoint_id);
    await scopeOf(this.database, caller, filters);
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
      if (!row || !mayManage(caller, row)) throw new NotFound('key');
      await deleteKey(manager, caller, row);
    });
  }
}

/** For the transaction that deletes the endpoint. */
export async function deleteKeysOf(manager: EntityManager, caller: Caller, endpoint_id: string): Promise<void> {
  const rows = await manager.find(KeyRow, { where: { endpoint_id }, lock: { mode: 'pessimistic_write' } });
  for (const row of rows) await deleteKey(manager, caller, row);
}

async function deleteKey(manager: EntityManager, caller: Caller, row: KeyRow): Promise<void> {
  await manager.delete(KeyRow, { id: row.id });
  const changes = changesBetween(termsOf(row), null);
  await recordActivity(manager, caller, { action: 'key.deleted', ...placeOf(row), changes });
}

/** A tenant manages the keys that are confined to its endpoints. Its other keys are the admin's business. */
function mayManage({ role, tenantId }: Caller, { tenant_id, endpoint_id }: KeyRow): boolean {
  return role === 'admin' || (endpoint_id !== null && tenant_id === tenantId);
}

function requireEndpointOfTenant({ role }: Caller, endpointId?: string | null): void {
  if (role === 'admin' || endpointId) return;
  throw new Forbidden('forbidden', 'A tenant manages only the keys of its own endpoints: give endpoint_id');
}

/** Call it under the tenant's lock, which a deletion of the endpoint takes too. */
async function requireRoom(manager: EntityManager, id: string, tenantId: string, endpoint_id: string): Promise<void> {
  if ((await findEndpoint(manager, { tenantId }, endpoint_id)).deleted) throw new NotFound('endpoint');
  if ((await manager.countBy(KeyRow, { endpoint_id, id: Not(id) })) >= MAX_KEYS_OF_ENDPOINT) {
    throw new Invalid('too_many_keys', `An endpoint may have at most ${MAX_KEYS_OF_ENDPOINT} keys: delete one first`);
  }
}

function placeOf({ id, tenant_id, endpoint_id }: KeyRow): Pick<Deed, 'tenantId' | 'endpointId' | 'targetId'> {
  return { tenantId: tenant_id, endpointId: endpoint_id ?? undefined, targetId: id };
}

/** What the activity log shows of a key. Parsing drops its hash. */
function termsOf(row: KeyRow): object {
  return Key.omit({
    id: true,
    tenant_id: true,
    endpoint_id: true,
    created_at: true,
    last_used_at: true,
    session: true,
  }).parse(row);
}
