import { NotFound } from '#surehook/domain';
import type { components } from '#surehook/sdk';
import { endpointChangeFrom, endpointFrom, type SvixEndpoint } from '#surehook/svix';
import { z } from 'zod';
import { unless, unprocessable } from '../errors';
import { Metadata, namesUpTo, rates, uidOf } from '../fields';
import { pageById, paging } from '../paging';
import { type Call, type Route, WithStatus } from '../route';
import { findTenant } from './applications';

export type Endpoint = components['schemas']['Endpoint'];

/** Surehook's API checks a private key. Base64 of these lengths holds 24 to 75 bytes. */
export const Secret = z
  .string()
  .regex(
    /^(whsk_.*|(whsec_)?(?=.{32,100}$)[A-Za-z0-9+/]{32,}={0,2})$/,
    'must be 24 to 75 bytes in base64, with or without whsec_',
  );

const EndpointUpdate = z.object({
  url: z.url({ protocol: /^https?$/, normalize: true, error: 'must be an http or https URL' }),
  uid: uidOf('ep_').nullish(),
  description: z.string().optional(),
  disabled: z.boolean().optional(),
  eventTypes: namesUpTo(1000).nullish(),
  filterTypes: namesUpTo(1000).nullish(),
  channels: namesUpTo(10).nullish(),
  metadata: Metadata.optional(),
  ...rates,
});
const EndpointIn = EndpointUpdate.extend({
  secret: Secret.nullish(),
  headers: z.record(z.string(), z.string()).nullish(),
});
const EndpointPatch = EndpointUpdate.partial();

/** What a PUT makes of the fields that it leaves out. */
const UNSET = {
  uid: null,
  description: '',
  disabled: false,
  filterTypes: null,
  channels: null,
  metadata: {},
  rateLimit: null,
};

export function presentEndpoint(endpoint: Endpoint): { id: string } & Record<string, unknown> {
  const { id, uid, url, description, status, event_types, channels, rate_limit, metadata } = endpoint;
  // Svix's SDKs read a whole number and strings, where Surehook's API takes more.
  const rate = rate_limit && Math.min(Math.ceil(rate_limit), 65_535);
  const texts = Object.entries(metadata ?? {}).map(([key, value]) => [
    key,
    typeof value === 'string' ? value : JSON.stringify(value),
  ]);
  return {
    id,
    uid,
    url,
    description: description ?? '',
    disabled: status === 'disabled',
    eventTypes: event_types,
    filterTypes: event_types,
    channels,
    rateLimit: rate,
    throttleRate: rate,
    metadata: Object.fromEntries(texts),
    version: 1,
    createdAt: endpoint.created_at,
    updatedAt: endpoint.updated_at,
  };
}

export async function findEndpointOf({ api }: Call, tenant_id: string, name: string): Promise<Endpoint> {
  const byId =
    name.startsWith('ep_') &&
    (await api.call('get', '/v1/endpoints/{id}', { path: { id: name } }).catch(unless('not_found')));
  if (byId && byId.tenant_id === tenant_id) return byId;
  const [byUid] = (await api.call('get', '/v1/endpoints', { query: { tenant_id, uid: name } })).data;
  if (!byUid) throw new NotFound('endpoint');
  return byUid;
}

export async function findEndpoint(call: Call): Promise<Endpoint> {
  return findEndpointOf(call, (await findTenant(call)).id, call.names.endpoint);
}

export function endpointsOf({ api }: Call, tenant_id: string): Promise<Endpoint[]> {
  return api.all((page) => api.call('get', '/v1/endpoints', { query: { ...page, tenant_id } }));
}

/** Svix lets an endpoint subscribe only to types of the catalog, which catches a misspelt one. */
async function requireKnownTypes(
  { api }: Call,
  types: string[] | null | undefined,
  subscribed: string[] | null = null,
): Promise<void> {
  const unknown: string[] = [];
  for (const type of types?.filter((one) => !subscribed?.includes(one)) ?? []) {
    const found = await api.call('get', '/v1/event-types/{type}', { path: { type } }).catch(unless('not_found'));
    if (!found || found.archived) unknown.push(type);
  }
  if (unknown.length > 0)
    throw unprocessable(['body', 'eventTypes'], `These event types do not exist: ${unknown.join(', ')}`);
}

async function create(call: Call, tenantId: string, endpoint: SvixEndpoint): Promise<WithStatus> {
  const body = endpointFrom(tenantId, endpoint);
  await requireKnownTypes(call, body.event_types);
  return new WithStatus(
    201,
    presentEndpoint(await call.api.call('post', '/v1/endpoints', { body, onceKey: call.onceKey })),
  );
}

async function change(call: Call, before: Endpoint, wanted: Partial<SvixEndpoint>): Promise<object> {
  const { api } = call;
  const path = { id: before.id };
  const body = endpointChangeFrom(wanted);
  // A URL is shown without its credentials, so sending it back would remove them.
  if (body.url === URL.parse(before.url)?.href) body.url = undefined;
  await requireKnownTypes(call, body.event_types, before.event_types);
  const changed = await api.call('patch', '/v1/endpoints/{id}', { path, body });
  const { disabled } = wanted;
  if (disabled === undefined || disabled === (changed.status === 'disabled')) return presentEndpoint(changed);
  await api.call('post', disabled ? '/v1/endpoints/{id}/disable' : '/v1/endpoints/{id}/enable', { path });
  return { ...presentEndpoint(changed), disabled };
}

const Listing = z.object(paging);

export const ENDPOINTS: Route[] = [
  {
    method: 'GET',
    path: '/app/:app/endpoint',
    async answer(call: Call): Promise<object> {
      const { order = 'desc', ...wanted } = call.query(Listing);
      const endpoints = await endpointsOf(call, (await findTenant(call)).id);
      return pageById(endpoints.map(presentEndpoint), { ...wanted, order });
    },
  },
  {
    method: 'POST',
    path: '/app/:app/endpoint',
    answer: async (call) => create(call, (await findTenant(call)).id, call.body(EndpointIn)),
  },
  {
    method: 'GET',
    path: '/app/:app/endpoint/:endpoint',
    answer: async (call) => presentEndpoint(await findEndpoint(call)),
  },
  {
    method: 'PUT',
    path: '/app/:app/endpoint/:endpoint',
    async answer(call: Call): Promise<object> {
      const { id } = await findTenant(call);
      const wanted = call.body(EndpointUpdate);
      const before = await findEndpointOf(call, id, call.names.endpoint).catch(unless('not_found'));
      return before ? change(call, before, { ...UNSET, ...wanted }) : create(call, id, wanted);
    },
  },
  {
    method: 'PATCH',
    path: '/app/:app/endpoint/:endpoint',
    answer: async (call) => change(call, await findEndpoint(call), call.body(EndpointPatch)),
  },
  {
    method: 'DELETE',
    path: '/app/:app/endpoint/:endpoint',
    answer: async (call) =>
      call.api.call('delete', '/v1/endpoints/{id}', { path: { id: (await findEndpoint(call)).id } }),
  },
];
