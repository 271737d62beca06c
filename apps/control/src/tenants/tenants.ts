import { Injectable } from '@nestjs/common';
import { Conflict, maySee, NotFound, TenantId } from '#surehook/domain';
import { type Caller, decodeCursor, type Page, PortalLinks, toPage } from '#surehook/http';
import { changesBetween, findTenant, findTenants, isUnchanged, lookUpTenants, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { newId } from '#surehook/runtime';
import type { EntityManager } from 'typeorm';
import { forgetChanges } from '../activity/activity-retention';
import { EndpointRow } from '../endpoints/endpoint.entity';
import { KeyRow } from '../keys/key.entity';
import { claimTenant } from './claim-tenant';
import { newRoutingVersion } from './routing-version';
import { reserveNames } from './second-names';
import { TenantRow } from './tenant.entity';
import {
  DEFAULT_LIMITS,
  type PortalLink,
  type PortalLinkRequest,
  type Tenant,
  type TenantChange,
  type TenantDetails,
  type TenantFilters,
} from './tenant.schemas';

@Injectable()
export class Tenants {
  constructor(
    private readonly database: Database,
    private readonly portalLinks: PortalLinks,
  ) {}

  async get(id: string): Promise<Tenant> {
    const tenant = await findTenant(this.database, id);
    if (!tenant) throw new NotFound('tenant');
    return tenant;
  }

  /** The metadata is the operator's own, so a tenant's key does not get it. */
  async lookUp(caller: Caller, name: string): Promise<Tenant> {
    const [id] = await lookUpTenants(this.database, [name]);
    if (id === undefined || !maySee(caller, id)) throw new NotFound('tenant');
    const tenant = await this.get(id);
    return caller.tenantId === undefined ? tenant : { ...tenant, metadata: null };
  }

  async list({ search = '', sort, order, after, cursor, limit }: TenantFilters): Promise<Page<Tenant>> {
    const wanted = { search, sort, order, after: decodeCursor(TenantId, cursor) ?? after };
    const rows = await findTenants(this.database.lists.of(undefined), wanted, limit + 1);
    return toPage(
      rows,
      limit,
      (row) => row[sort] ?? row.id,
      (row) => row,
    );
  }

  /** Its id is its uid where that is free, so that an outbox can name it by the company's own customer id. */
  async create(caller: Caller, details: TenantDetails): Promise<Tenant> {
    const { uid, alias = newId('app', caller.request?.id) } = details;
    const [made] = caller.request?.isResumed ? await lookUpTenants(this.database, [alias]) : [];
    if (made) return this.get(made);
    const id = await this.database.orm.transaction(async (manager) => {
      await reserveNames(manager, { uid, alias });
      for (const free of [uid, alias]) {
        if (!free || (await findTenant(manager, free))) continue;
        await this.save(manager, caller, free, { ...details, alias });
        return free;
      }
      throw new Conflict('name_conflict', `Another tenant has the id ${alias}`);
    });
    return this.get(id);
  }

  async put(caller: Caller, id: string, change: TenantChange): Promise<Tenant> {
    await this.database.orm.transaction(async (manager) => {
      await reserveNames(manager, change, id);
      await this.save(manager, caller, id, change);
    });
    return this.get(id);
  }

  async update(caller: Caller, id: string, change: TenantChange): Promise<Tenant> {
    await this.get(id);
    return this.put(caller, id, change);
  }

  /** The next generation disowns the feed and ends portal links at once. Each service then prunes what it holds. */
  async erase(caller: Caller, id: string): Promise<void> {
    await this.get(id);
    await this.database.orm.transaction(async (manager) => {
      await claimTenant(manager, id);
      // Before the generation goes up, so that a new tenant with this id does not see the entry.
      await recordActivity(manager, caller, { action: 'tenant.deleted', tenantId: id });
      await forgetChanges(manager, id);
      await manager.update(
        TenantRow,
        { id },
        {
          alias: null,
          uid: null,
          name: null,
          metadata: null,
          ...DEFAULT_LIMITS,
          deleted: true,
          generation: () => 'generation + 1',
          routing_version: newRoutingVersion(),
        },
      );
      await manager.delete(EndpointRow, { tenant_id: id });
      await manager.delete(KeyRow, { tenant_id: id });
    });
  }

  async createPortalLink(
    caller: Caller,
    id: string,
    { lifetime, read_only, create_tenant, actor }: PortalLinkRequest,
  ): Promise<PortalLink> {
    await (create_tenant ? claimTenant(this.database.orm.manager, id) : this.get(id));
    const role = read_only ? 'read' : 'tenant';
    const link = await this.portalLinks.create(id, { role, actor, lifetimeMs: lifetime });
    // A link is not stored, so it exists only once it has been given out, after this commit.
    const changes = changesBetween(null, { role, actor, expires_at: link.expires_at });
    await this.database.transaction((sql) =>
      recordActivity(sql, caller, { action: 'portal_link.created', tenantId: id, changes }),
    );
    return link;
  }

  async endPortalLinks(caller: Caller, id: string): Promise<void> {
    await this.get(id);
    await this.database.orm.transaction(async (manager) => {
      await claimTenant(manager, id);
      await manager.increment(TenantRow, { id }, 'link_epoch', 1);
      await recordActivity(manager, caller, { action: 'portal_link.ended', tenantId: id });
    });
  }

  /** Limits that are not given stay, so that an application which only names its tenants does not lift an operator's. */
  private async save(
    manager: EntityManager,
    caller: Caller,
    id: string,
    { limits, ...details }: TenantChange,
  ): Promise<void> {
    const isNew = !(await findTenant(manager, id));
    await claimTenant(manager, id);
    const before = await manager.findOneByOrFail(TenantRow, { id });
    const columns = { ...details, ...(limits === null ? DEFAULT_LIMITS : limits), updated_at: () => 'now()' };
    await manager.update(TenantRow, { id }, columns);
    const changes = changesBetween(detailsOf(before), detailsOf(await manager.findOneByOrFail(TenantRow, { id })));
    if (!isNew && isUnchanged(changes)) return;
    await recordActivity(manager, caller, {
      action: isNew ? 'tenant.created' : 'tenant.updated',
      tenantId: id,
      changes,
    });
  }
}

function detailsOf({ alias, uid, name, metadata, events_per_second, max_endpoints }: TenantRow): object {
  return { alias, uid, name, metadata, limits: { events_per_second, max_endpoints } };
}
