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
import type { PortalLink, PortalLinkRequest, Tenant, TenantDetails, TenantFilters } from './tenant.schemas';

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
    const rows = await findTenants(this.database, search, decodeCursor(TenantId, cursor) ?? '', limit + 1);
    return toPage(
      rows,
      limit,
      (row) => row.id,
      (row) => row,
    );
  }

  async put(id: string, details: TenantDetails): Promise<Tenant> {
    await this.database.orm.transaction(async (manager) => {
      await claimTenant(manager, id);
      await manager.update(TenantRow, { id }, details);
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
          deleted: true,
          generation: () => 'generation + 1',
          routing_version: newRoutingVersion(),
        },
      );
      await manager.delete(EndpointRow, { tenant_id: id });
      await manager.delete(KeyRow, { tenant_id: id });
    });
  }

  async createPortalLink(id: string, { lifetime, read_only, create_tenant }: PortalLinkRequest): Promise<PortalLink> {
    await (create_tenant ? claimTenant(this.database.orm.manager, id) : this.get(id));
    return this.portalLinks.create(id, { lifetimeMs: lifetime, readOnly: read_only });
  }
}
