import { type components, type Surehook, SurehookError } from '#surehook/sdk';
import { withApi } from './connect';
import type { ApiOptions } from './options';
import { report, Table } from './output';

type Tenant = components['schemas']['Tenant'];
type Limit = number | 'default';

export interface TenantOptions extends ApiOptions {
  search?: string;
  name?: string;
  eventsPerSecond?: Limit;
  maxEndpoints?: Limit;
  actor?: string;
  lifetime?: string;
  readOnly?: boolean;
}

/** Takes the tenant's id. What it gives is printed. */
type Action = (api: Surehook, id: string, options: TenantOptions) => Promise<object | void>;

function row({ id, name, endpoint_count, last_sequence, limits }: Tenant): (string | number | null)[] {
  return [id, name, endpoint_count, last_sequence, limits.events_per_second, limits.max_endpoints];
}

function changed(before: number | null = null, given?: Limit): number | null {
  return given === 'default' ? null : (given ?? before);
}

const actions = {
  async list(api, _, options) {
    const query = { search: options.search, limit: 1000 };
    const found: Tenant[] = [];
    for await (const tenant of api.list('/v1/tenants', { query })) found.push(tenant);
    const table = new Table(['ID', 'NAME', 'ENDPOINTS', 'EVENTS', 'MAX EVENTS/S', 'MAX ENDPOINTS']);
    report(options, found, table.render(found.map(row)).trimEnd() || 'No tenants.');
  },
  show: (api, id) => api.get('/v1/tenants/{id}', { path: { id } }),
  // A mistyped id must not create a tenant.
  link: (api, id, { actor, lifetime, readOnly: read_only }) =>
    api.post('/v1/tenants/{id}/portal-links', {
      path: { id },
      body: { actor, lifetime, read_only, create_tenant: false },
    }),
  async 'end-links'(api, id, options) {
    await api.delete('/v1/tenants/{id}/portal-links', { path: { id } });
    report(options, { id, links_ended: true }, 'Its portal links have ended.');
  },
  async update(api, id, options) {
    // The route replaces the details, so those that are not given are read first.
    const before = await api.get('/v1/tenants/{id}', { path: { id } }).catch((error: unknown) => {
      if (error instanceof SurehookError && error.status === 404) return undefined;
      throw error;
    });
    const limits = {
      events_per_second: changed(before?.limits.events_per_second, options.eventsPerSecond),
      max_endpoints: changed(before?.limits.max_endpoints, options.maxEndpoints),
    };
    const body = { name: options.name ?? before?.name, metadata: before?.metadata, limits };
    return api.put('/v1/tenants/{id}', { path: { id }, body });
  },
} satisfies Record<string, Action>;

export type ActionName = keyof typeof actions;

export function tenants(name: ActionName, id: string, options: TenantOptions): Promise<void> {
  return withApi(options, async (api) => {
    const answer = await actions[name](api, id, options);
    if (answer) report(options, answer);
  });
}
