import type { PayloadForm } from '#surehook/domain';
import type { components, Surehook } from '#surehook/sdk';
import { awaitDelivery } from './await-delivery';
import { withApi } from './connect';
import { type AttemptOptions, attempts } from './endpoint-attempts';
import { type DestinationFlags, destinationOf } from './endpoint-destination';
import { type FilterOptions, listEndpoints, preview, readEndpoint, routingOf, typedJson } from './endpoint-filters';
import { type HeaderOptions, headers } from './endpoint-headers';
import { type IdentityFlags, tlsOf } from './endpoint-identity';
import { report, Table } from './output';

type Endpoint = components['schemas']['Endpoint'];
type Change = components['schemas']['EndpointChange'];

export interface EndpointOptions extends FilterOptions, AttemptOptions, HeaderOptions, DestinationFlags, IdentityFlags {
  tenant?: string;
  status?: Endpoint['status'];
  failing?: boolean;
  to?: string;
  secret?: string;
  types?: string[];
  description?: string;
  id?: string;
  uid?: string;
  metadata?: string;
  headerPrefix?: 'svix' | false;
  payload?: PayloadForm;
  batch?: number | false;
  batchWait?: string;
  timeout?: string;
  maxConcurrency?: number;
  rateLimit?: number;
  ordering?: Endpoint['ordering'];
  notify?: string[];
  overlap?: string;
  type?: string;
  replay?: boolean;
  since?: string;
}

/** Takes the subcommand's argument, which is an endpoint's id but for `add`. What it gives is printed. */
type Action = (api: Surehook, argument: string, options: EndpointOptions) => Promise<object | void>;

function settings(options: EndpointOptions): Change {
  const {
    to: url,
    types: event_types,
    description,
    header: headers,
    payload,
    timeout,
    notify: notify_emails,
  } = options;
  const limits = { timeout, max_concurrency: options.maxConcurrency, rate_limit: options.rateLimit };
  const transformation = options.transformation === false ? null : options.transformation;
  return {
    url,
    transformation,
    event_types,
    description,
    headers,
    payload,
    notify_emails,
    ordering: options.ordering,
    signing: options.signing,
    ...limits,
    ...movingOf(options),
    ...routingOf(options),
    ...destinationOf(options),
  };
}

/** What an endpoint brings along from another sender. An empty flag removes it. */
function movingOf({ uid, metadata, headerPrefix }: EndpointOptions): Change {
  return {
    uid: uid === '' ? null : uid,
    metadata: typedJson(metadata === '' ? 'null' : metadata, '--metadata') as Change['metadata'],
    header_prefix: headerPrefix === false ? null : headerPrefix,
  };
}

/** The API replaces `batch` as a whole, so the half that no flag gives is taken from `present`. */
function batchOf({ batch, batchWait }: EndpointOptions, present?: Endpoint['batch']): Change['batch'] {
  if (batch === false) return null;
  if (batch === undefined && batchWait === undefined) return undefined;
  return { max_events: batch ?? present?.max_events, max_wait: batchWait ?? present?.max_wait };
}

function row({ id, tenant_id, status, health, event_types, url }: Endpoint): (string | number)[] {
  const cause = health.last_status_code ?? health.last_error;
  const failures = health.failure_streak > 0 ? `${health.failure_streak} (${cause})` : 0;
  return [id, tenant_id, status, failures, health.backlog, event_types?.join(',') ?? '*', url];
}

const actions = {
  async list(api, _, options) {
    const { tenant: tenant_id, uid, status, failing } = options;
    const query = { tenant_id, uid, status, health: failing ? ('failing' as const) : undefined, limit: 1000 };
    const endpoints = await listEndpoints(api, query);
    const table = new Table(['ID', 'TENANT', 'STATUS', 'FAILURES', 'BACKLOG', 'TYPES', 'URL']);
    report(options, endpoints, table.render(endpoints.map(row)).trimEnd() || 'No endpoints.');
  },
  add: (api, url, options) =>
    api
      .text('post', '/v1/endpoints', {
        body: {
          ...settings(options),
          batch: batchOf(options),
          tls: tlsOf(options),
          url,
          tenant_id: options.tenant,
          secret: options.secret,
          id: options.id,
          status: options.status,
        },
      })
      .then(readEndpoint),
  show: (api, id) => api.text('get', '/v1/endpoints/{id}', { path: { id } }).then(readEndpoint),
  async update(api, id, options) {
    const present =
      batchOf(options) || tlsOf(options) ? await api.get('/v1/endpoints/{id}', { path: { id } }) : undefined;
    const body = { ...settings(options), batch: batchOf(options, present?.batch), tls: tlsOf(options, present?.tls) };
    return api.text('patch', '/v1/endpoints/{id}', { path: { id }, body }).then(readEndpoint);
  },
  preview,
  headers,
  attempts,
  async delete(api, id) {
    await api.delete('/v1/endpoints/{id}', { path: { id } });
    return { id, deleted: true };
  },
  async dismiss(api, id) {
    await api.delete('/v1/dead-letters', { query: { endpoint_id: id } });
    return { id, dismissed: true };
  },
  async secret(api, id, options) {
    const secrets = await api.get('/v1/endpoints/{id}/secret', { path: { id } });
    report(options, secrets, secrets.secret);
  },
  async 'rotate-secret'(api, id, { overlap, secret, signing }) {
    const { previous_secret: oldest } = await api.get('/v1/endpoints/{id}/secret', { path: { id } });
    const rotated = await api.post('/v1/endpoints/{id}/rotate-secret', {
      path: { id },
      body: { overlap, secret, signing },
    });
    if (oldest && oldest !== rotated.previous_secret && oldest !== rotated.secret) {
      console.error(`The secret ending in ${oldest.slice(-6)}, from before the last rotation, has stopped signing.`);
    }
    return rotated;
  },
  async test(api, id, options) {
    const sent = await api.post('/v1/endpoints/{id}/test', { path: { id }, body: { type: options.type } });
    const { destination } = await api.get('/v1/endpoints/{id}', { path: { id } });
    if (destination === 'pull') report(options, sent, `The test event ${sent.id} is there for its reader to fetch.`);
    else await awaitDelivery(api, sent.delivery_id, 0, options);
  },
  pause: (api, id) => api.post('/v1/endpoints/{id}/pause', { path: { id } }),
  disable: (api, id) => api.post('/v1/endpoints/{id}/disable', { path: { id } }),
  enable: (api, id, { replay, since }) =>
    api.post('/v1/endpoints/{id}/enable', { path: { id }, body: { replay, since } }),
} satisfies Record<string, Action>;

export type ActionName = keyof typeof actions;

export function endpoints(name: ActionName, argument: string, options: EndpointOptions): Promise<void> {
  return withApi(options, async (api) => {
    const answer = await actions[name](api, argument, options);
    if (answer) report(options, answer);
  });
}
