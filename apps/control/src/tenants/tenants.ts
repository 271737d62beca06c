import { Injectable } from '@nestjs/common';
import { NotFound, TenantId } from '#surehook/domain';
import { decodeCursor, type Page, PortalLinks, toPage } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { EndpointRow } from '../endpoints/endpoint.entity';
import { KeyRow } from '../keys/key.entity';
import { claimTenant } from './claim-tenant';
import { newRoutingVersion } from './routing-version';
import { TenantRow } from './tenant.entity';
import type { PortalLink, PortalLinkRequest, Tenant, TenantDetails, TenantFilters } from './tenant.schemas';

// Through the view, since a tenant that has only ever published has no row of ours.
const TENANTS = `
  SELECT t.id, t.name, t.metadata,
         (SELECT count(*) FROM surehook_control.endpoints WHERE tenant_id = t.id AND deleted_at IS NULL) AS endpoint_count,
         coalesce(s.last_sequence, 0) AS last_sequence, s.last_accepted_at, t.created_at
  FROM surehook.tenants t LEFT JOIN surehook.streams s USING (stream)`;

@Injectable()
export class Tenants {
  constructor(
    private readonly database: Database,
    private readonly portalLinks: PortalLinks,
  ) {}

  async get(id: string): Promise<Tenant> {
    const [tenant] = await this.database.query<Tenant>(`${TENANTS} WHERE t.id = $1`, [id]);
    if (!tenant) throw new NotFound('tenant');
    return tenant;
  }

  async list({ search = '', cursor, limit }: TenantFilters): Promise<Page<Tenant>> {
    const rows = await this.database.query<Tenant>(
      `${TENANTS} WHERE t.id > $1 AND strpos(lower(concat_ws(' ', t.id, t.name)), lower($2)) > 0 ORDER BY t.id LIMIT $3`,
      [decodeCursor(TenantId, cursor) ?? '', search, limit + 1],
    );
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

  async createPortalLink(id: string, { lifetime, read_only }: PortalLinkRequest): Promise<PortalLink> {
    await claimTenant(this.database.orm.manager, id);
    return this.portalLinks.create(id, { lifetimeMs: lifetime, readOnly: read_only });
  }
}
