import { Injectable } from '@nestjs/common';
import { NotFound, TenantId } from '#surehook/domain';
import { type Caller, decodeCursor, type Page, PortalLinks, toPage } from '#surehook/http';
import { changesBetween, findTenant, findTenants, isUnchanged, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { forgetChanges } from '../activity/activity-retention';
import { EndpointRow } from '../endpoints/endpoint.entity';
import { KeyRow } from '../keys/key.entity';
import { claimTenant } from './claim-tenant';
import { newRoutingVersion } from './routing-version';
import { TenantRow } from './tenant.entity';
import {
  DEFAULT_LIMITS,
  type PortalLink,
  type PortalLinkRequest,
  type Tenant,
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

  async list({ search = '', cursor, limit }: TenantFilters): Promise<Page<Tenant>> {
    const rows = await findTenants(
      this.database.lists.of(undefined),
      search,
      decodeCursor(TenantId, cursor) ?? '',
      limit + 1,
    );
    return toPage(
      rows,
      limit,
      (row) => row.id,
      (row) => row,
    );
  }

  /** Limits that are not given stay, so that an application which only names its tenants does not lift an operator's. */
  async put(caller: Caller, id: string, { limits, ...details }: TenantDetails): Promise<Tenant> {
    await this.database.orm.transaction(async (manager) => {
      const isNew = !(await findTenant(manager, id));
      await claimTenant(manager, id);
      const before = await manager.findOneByOrFail(TenantRow, { id });
      await manager.update(TenantRow, { id }, { ...details, ...(limits === null ? DEFAULT_LIMITS : limits) });
      const changes = changesBetween(detailsOf(before), detailsOf(await manager.findOneByOrFail(TenantRow, { id })));
      if (!isNew && isUnchanged(changes)) return;
      await recordActivity(manager, caller, {
        action: isNew ? 'tenant.created' : 'tenant.updated',
        tenantId: id,
        changes,
      });
    });
    return this.get(id);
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
}

function detailsOf({ name, metadata, events_per_second, max_endpoints }: TenantRow): object {
  return { name, metadata, limits: { events_per_second, max_endpoints } };
}
