import { Injectable } from '@nestjs/common';
import { maySeeEndpoint, NotFound } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { Keyring } from '#surehook/runtime';
import { type EntityManager, IsNull, type SelectQueryBuilder } from 'typeorm';
import { newRoutingVersion } from '../tenants/routing-version';
import { TenantRow } from '../tenants/tenant.entity';
import type { OpenEndpoint } from './apply-change';
import type { EndpointWithHealth } from './endpoint.answers';
import { EndpointHealth, EndpointRow } from './endpoint.entity';
import { keepTransformation } from './transformation-versions';

/** Reads and writes endpoints so that secrets are always sealed and no change goes unannounced. */
@Injectable()
export class EndpointStore {
  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
  ) {}

  /** The endpoints that are not deleted, as `e`, each with its `health`. */
  query(): SelectQueryBuilder<EndpointWithHealth> {
    return this.database.orm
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
    return { row, secrets: this.keyring.open(row.sealed!, row.id) };
  }

  seal({ row, secrets }: OpenEndpoint): void {
    row.sealed = this.keyring.seal(secrets, row.id);
  }

  /** Saves what `edit` does to the row. Workers notice by its version, and ingest by the tenant's routing version. */
  async change(caller: Caller, id: string, edit: (row: EndpointRow) => void): Promise<void> {
    const { tenant_id } = await this.find(caller, id);
    await this.database.orm.transaction(async (manager) => {
      // The tenant first, as in every transaction here, so that none deadlock.
      await manager.findOne(TenantRow, { where: { id: tenant_id }, lock: { mode: 'pessimistic_write' } });
      const row = await lockEndpoint(manager, id);
      if (!row) throw new NotFound('endpoint');
      const routesBefore = routesOf(row);
      const { transformation, url } = row;
      edit(row);
      await manager.save(Object.assign(row, { version: row.version + 1, updated_at: new Date() }));
      await keepTransformation(manager, row, { transformation, url });
      if (routesOf(row) !== routesBefore) await announceRoutes(manager, tenant_id);
    });
  }

  changeOpened(caller: Caller, id: string, edit: (endpoint: OpenEndpoint) => void): Promise<void> {
    return this.change(caller, id, (row) => {
      const endpoint = this.open(row);
      edit(endpoint);
      this.seal(endpoint);
    });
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
