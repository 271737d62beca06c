import { Controller, Delete, Get, Param, Post, Put } from '@nestjs/common';
import { validate } from '#surehook/domain';
import { Caller, Filters, Operation, type Page, pageOf, Parsed } from '#surehook/http';
import { PortalLink, PortalLinkRequest, Tenant, TenantDetails, TenantFilters, TenantPath } from './tenant.schemas';
import { Tenants } from './tenants';

@Controller('v1/tenants')
export class TenantsController {
  constructor(private readonly tenants: Tenants) {}

  @Get()
  @Operation({
    id: 'listTenants',
    summary: 'List tenants by id',
    access: 'operator',
    query: TenantFilters,
    answer: pageOf(Tenant),
  })
  list(@Filters() filters: TenantFilters): Promise<Page<Tenant>> {
    return this.tenants.list(filters);
  }

  @Put(':id')
  @Operation({
    id: 'putTenant',
    summary: 'Create a tenant, or replace its details and limits',
    access: 'admin',
    body: TenantDetails,
    answer: Tenant,
  })
  put(@Caller() caller: Caller, @Param() path: unknown, @Parsed() details: TenantDetails): Promise<Tenant> {
    return this.tenants.put(caller, validate(TenantPath, path).id, details);
  }

  @Get(':id')
  @Operation({ id: 'getTenant', summary: 'Get a tenant', access: 'operator', answer: Tenant })
  get(@Param('id') id: string): Promise<Tenant> {
    return this.tenants.get(id);
  }

  @Delete(':id')
  @Operation({
    id: 'deleteTenant',
    summary: 'Erase a tenant',
    description:
      'Its endpoints, keys, events and deliveries are gone from the API at once, and from Postgres soon after.',
    access: 'admin',
    status: 204,
  })
  erase(@Caller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.tenants.erase(caller, id);
  }

  @Post(':id/portal-links')
  @Operation({
    id: 'createPortalLink',
    summary: 'Create a short-lived link to the portal',
    description: 'The token is also a key to the API. The tenant is created if it is new.',
    access: 'admin',
    body: PortalLinkRequest,
    status: 201,
    answer: PortalLink,
  })
  createPortalLink(
    @Caller() caller: Caller,
    @Param() path: unknown,
    @Parsed() request: PortalLinkRequest,
  ): Promise<PortalLink> {
    return this.tenants.createPortalLink(caller, validate(TenantPath, path).id, request);
  }

  @Delete(':id/portal-links')
  @Operation({
    id: 'endPortalLinks',
    summary: "End all of a tenant's portal links at once",
    description: 'Those in mailed notices end too. Its keys, and links that are made later, work.',
    access: 'admin',
    status: 204,
  })
  endPortalLinks(@Caller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.tenants.endPortalLinks(caller, id);
  }
}
