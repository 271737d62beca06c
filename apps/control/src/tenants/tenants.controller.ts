import { Controller, Delete, Get, Param, Patch, Post, Put } from '@nestjs/common';
import { validate } from '#surehook/domain';
import { Caller, Filters, Operation, type Page, pageOf, Parsed } from '#surehook/http';
import {
  PortalLink,
  PortalLinkRequest,
  Tenant,
  TenantChange,
  TenantDetails,
  TenantFilters,
  TenantPath,
} from './tenant.schemas';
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

  @Post()
  @Operation({
    id: 'createTenant',
    summary: 'Create a tenant under its second names',
    description:
      'Its `alias` is generated unless it is given. Its id is its `uid`, or its alias if it has no uid or that id is taken. ' +
      'The answer is 409 if another tenant is known by either name.',
    access: 'admin',
    body: TenantDetails,
    status: 201,
    answer: Tenant,
  })
  create(@Caller() caller: Caller, @Parsed() details: TenantDetails): Promise<Tenant> {
    return this.tenants.create(caller, details);
  }

  @Patch(':id')
  @Operation({
    id: 'updateTenant',
    summary: "Change some of a tenant's details",
    access: 'admin',
    body: TenantChange,
    answer: Tenant,
  })
  update(@Caller() caller: Caller, @Param('id') id: string, @Parsed() change: TenantChange): Promise<Tenant> {
    return this.tenants.update(caller, id, change);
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

@Controller('v1/tenant-lookup')
export class TenantLookupController {
  constructor(private readonly tenants: Tenants) {}

  @Get(':id')
  @Operation({
    id: 'lookUpTenant',
    summary: 'Find a tenant by a second name',
    description:
      'It takes a `uid`, an `alias`, or the id of a tenant that has no alias. ' +
      "A tenant's key finds only its own, and without the `metadata`.",
    access: 'read',
    answer: Tenant,
  })
  lookUp(@Caller() caller: Caller, @Param('id') name: string): Promise<Tenant> {
    return this.tenants.lookUp(caller, name);
  }
}
