import { Injectable } from '@nestjs/common';
import { maySeeEndpoint, NotFound, sealOwnerOf } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { changesBetween, type Deed, isUnchanged, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Keyring } from '#surehook/runtime';
import { type EntityManager, IsNull, type SelectQueryBuilder } from 'typeorm';
import { deleteKeysOf } from '../keys/keys';
import { newRoutingVersion } from '../tenants/routing-version';
import { TenantRow } from '../tenants/tenant.entity';
import type { OpenEndpoint } from './apply-change';
import { secretChanges, settingsOf } from './endpoint-changes';
import { refuseTakenName } from './endpoint-names';
import type { EndpointWithHealth } from './endpoint.answers';
import { EndpointHealth, EndpointRow } from './endpoint.entity';
import { keepTransformation } from './transformation-versions';

/** Reads and writes endpoints so that secrets are always sealed, and no change goes unannounced or unrecorded. */
@Injectable()
export class EndpointStore {
  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
  ) {}

  /** The endpoints that are not deleted, as `e`, each with its `health`. */
  query(manager = this.database.orm.manager): SelectQueryBuilder<EndpointWithHealth> {
    return manager
      .createQueryBuilder<EndpointWithHealth>(EndpointRow, 'e')
      .innerJoinAndMapOne('e.health', EndpointHealth, 'health', 'health.endpoint = e.endpoint')
      .where({ deleted_at: IsNull() });
  }

  async find(caller: Caller, id: string): Promise<EndpointWithHealth> {
    const row = await this.query().andWhere({ id }).getOne();
    if (!row || !maySeeEndpoint(caller, row.tenant_id, id)) throw new NotFound('endpoint');
    return row;
  }

  open(row: EndpointRow): OpenEndpoint {
    return { row, secrets: this.keyring.open(row.sealed!, sealOwnerOf(row)) };
  }

  seal({ row, secrets }: OpenEndpoint): void {
    row.sealed = this.keyring.seal(secrets, sealOwnerOf(row));
  }

  /** Saves what `edit` does to the row. Workers notice by its version, and ingest by the tenant's routing version. */
  async change(caller: Caller, id: string, action: Deed['action'], edit: (row: EndpointRow) => void): Promise<void> {
    const { tenant_id, health } = await this.find(caller, id);
    await this.database.orm.transaction(async (manager) => {
      // The tenant first, as in every transaction here, so that none deadlock.
      await manager.findOne(TenantRow, { where: { id: tenant_id }, lock: { mode: 'pessimistic_write' } });
      const row = await lockEndpoint(manager, id);
      if (!row) throw new NotFound('endpoint');
      const before = { ...row, health };
      const routesBefore = routesOf(row);
      const { transformation, url } = row;
      edit(row);
      await manager
        .save(Object.assign(row, { version: row.version + 1, updated_at: new Date() }))
        .catch(refuseTakenName);
      await keepTransformation(manager, row, { transformation, url });
      if (routesOf(row) !== routesBefore) await announceRoutes(manager, tenant_id);
      if (row.deleted_at) await deleteKeysOf(manager, caller, id);
      await this.record(manager, caller, action, before, { ...row, health });
    });
  }

  changeOpened(
    caller: Caller,
    id: string,
    action: Deed['action'],
    edit: (endpoint: OpenEndpoint) => void,
  ): Promise<void> {
    return this.change(caller, id, action, (row) => {
      const endpoint = this.open(row);
      edit(endpoint);
      this.seal(endpoint);
    });
  }

  /** Adds to the activity log, unless nothing has changed. */
  async record(
    manager: EntityManager,
    caller: Caller,
    action: Deed['action'],
    before: EndpointWithHealth | null,
    after: EndpointWithHealth,
  ): Promise<void> {
    const changes = {
      ...changesBetween(before && settingsOf(before), settingsOf(after)),
      // A deletion opens nothing, so it works even when the encryption key is lost.
      ...(after.sealed && secretChanges(before && this.open(before).secrets, this.open(after).secrets)),
    };
    if (isUnchanged(changes)) return;
    await recordActivity(manager, caller, { action, tenantId: after.tenant_id, endpointId: after.id, changes });
  }
}

export async function announceRoutes(manager: EntityManager, tenantId: string): Promise<void> {
  await manager.update(TenantRow, { id: tenantId }, { routing_version: newRoutingVersion() });
}

export function lockEndpoint(manager: EntityManager, id: string): Promise<EndpointRow | null> {
  return manager.findOne(EndpointRow, { where: { id, deleted_at: IsNull() }, lock: { mode: 'pessimistic_write' } });
}

function routesOf({ event_types, api_versions, channels, filter, deleted_at }: EndpointRow): string {
  return JSON.stringify([event_types, api_versions, channels, filter, deleted_at]);
}
