import { Injectable } from '@nestjs/common';
import { NotFound, TenantId } from '#surehook/domain';
import { decodeCursor, type Page, PortalLinks, toPage } from '#surehook/http';
import { findTenant, findTenants } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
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
  async put(id: string, { limits, ...details }: TenantDetails): Promise<Tenant> {
    await this.database.orm.transaction(async (manager) => {
      await claimTenant(manager, id);
      await manager.update(TenantRow, { id }, { ...details, ...(limits === null ? DEFAULT_LIMITS : limits) });
    });
    return this.get(id);
  }

  /** The next generation disowns the feed and ends portal links at once. Each service then prunes what it holds. */
  async erase(id: string): Promise<void> {
    await this.get(id);
    await this.database.orm.transaction(async (manager) => {
      await claimTenant(manager, id);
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
    id: string,
    { lifetime, read_only, create_tenant, actor }: PortalLinkRequest,
  ): Promise<PortalLink> {
    await (create_tenant ? claimTenant(this.database.orm.manager, id) : this.get(id));
    return this.portalLinks.create(id, { role: read_only ? 'read' : 'tenant', actor, lifetimeMs: lifetime });
  }

  async endPortalLinks(id: string): Promise<void> {
    await this.get(id);
    await this.database.orm.transaction(async (manager) => {
      await claimTenant(manager, id);
      await manager.increment(TenantRow, { id }, 'link_epoch', 1);
    });
  }
}
