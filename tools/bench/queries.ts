import { createHistogram } from 'node:perf_hooks';
import { step } from '#surehook/local';
import { type ApiClient, eventually } from '#surehook/testing';
import type { Result, Rig } from './rig';
import { TYPES } from './traffic';

const SAMPLES = 20;
const DEEPEST_PAGE = 50;

/** While `store` runs, the catalog tags each event with its number, which is as rare as an order number. */
export async function withTags({ install: { api } }: Rig, store: () => Promise<unknown>): Promise<void> {
  const paths = [...new Set(TYPES)].map((type) => `/v1/event-types/${type}`);
  for (const path of paths) await api.ok('PUT', path, { tag_paths: ['/bench_n'] });
  await store();
  for (const path of paths) await api.ok('DELETE', path);
}

/** The p95 of every list route and filter, on its first page and on a deep one. */
export async function timeQueries(rig: Rig, stored: number): Promise<Result> {
  const { api } = rig.install;
  const details: Record<string, unknown> = {};
  await step('  queries', async () => {
    for (const path of await listPaths(rig, await deadLetters(rig, Math.ceil(stored / 100)))) {
      const cursor = await deepCursor(api, path);
      const deep = cursor && { deep_p95_ms: await p95(api, withQuery(path, `cursor=${encodeURIComponent(cursor)}`)) };
      details[path] = { first_p95_ms: await p95(api, path), ...deep };
    }
  });
  return { scenario: 'query', details };
}

/** Gives the id of a disabled endpoint that has that many. */
async function deadLetters({ traffic, install: { api } }: Rig, events: number): Promise<string> {
  const group = await traffic.addGroup('disabled', 1, 'never');
  const id = group.endpointIds[0]!;
  await api.ok('POST', `/v1/endpoints/${id}/disable`, {});
  await traffic.flood({ events, clients: 8, each: 100, group });
  const pending = `/v1/deliveries?endpoint_id=${id}&status=pending&limit=1`;
  await eventually(async () => (await api.ok('GET', pending)).data.length === 0, 600_000);
  return id;
}

async function listPaths({ traffic, install }: Rig, disabledId: string): Promise<string[]> {
  const { api } = install;
  const [tenant, endpoint] = [`tenant_id=${traffic.healthy.tenants[0]}`, traffic.healthy.endpointIds[0]];
  const { last_sequence } = await api.ok('GET', `/v1/tenants/${traffic.healthy.tenants[0]}`);
  const half = Math.floor(last_sequence / 2);
  // From the table, since the bodies of `month` are copies.
  const [middle] = await install.sql(
    'SELECT id, body::json FROM surehook.events JOIN surehook.streams USING (stream) WHERE tenant_id = $1 AND sequence = $2',
    [traffic.healthy.tenants[0], half + 1],
  );
  const [delivery] = await api.list(`/v1/events/${middle.id}/deliveries`, { tenant_id: traffic.healthy.tenants[0]! });
  const tag = middle.body.data.bench_n;
  const common = [
    `endpoint_id=${endpoint}`,
    'subject=inv_1',
    `tag=${tag}`,
    'tag=never_given',
    'type=order.shipped',
    'type=never.sent',
    'type=never.*',
    'type=order.*',
  ].concat(['since', 'until'].map((bound) => `${bound}=${delivery.accepted_at}`));
  const ofDeliveries = [
    ...common,
    `event_id=${middle.id}`,
    `search=${tag}`,
    'status=succeeded',
    'status=dead',
    'status=pending',
  ];
  const filtered = (path: string, filters: string[]): string[] => [path, ...filters.map((f) => withQuery(path, f))];
  return [
    ...filtered(`/v1/events?${tenant}`, [...common, 'order=desc', `after_sequence=${half}`]),
    ...filtered(`/v1/deliveries?${tenant}`, ofDeliveries),
    ...filtered('/v1/deliveries', ofDeliveries),
    ...filtered('/v1/dead-letters', [
      `endpoint_id=${disabledId}`,
      'reason=exhausted',
      'reason=expired',
      `endpoint_id=${disabledId}&reason=expired`,
    ]),
    ...filtered('/v1/endpoints', [tenant, 'status=disabled']),
    `/v1/events/${middle.id}/deliveries?${tenant}`,
    `/v1/deliveries/${delivery.id}/attempts`,
    ...filtered(`/v1/endpoints/${endpoint}/attempts`, ['status=failed', 'status=succeeded']),
    `/v1/endpoints/${endpoint}/stats`,
    ...['replays', 'tenants', 'keys', 'event-types', 'rejected-inputs'].map((list) => `/v1/${list}`),
  ];
}

function withQuery(path: string, query: string): string {
  return `${path}${path.includes('?') ? '&' : '?'}${query}`;
}

/** Of the last page of 1,000, or of the fiftieth; none for a shorter list. */
async function deepCursor(api: ApiClient, path: string): Promise<string | undefined> {
  let cursor: string | undefined;
  if (!(await api.ok('GET', path)).has_more) return undefined;
  for (let pages = 0; pages < DEEPEST_PAGE; pages++) {
    const page = await api.ok(
      'GET',
      withQuery(path, `${new URLSearchParams({ limit: '1000', ...(cursor && { cursor }) })}`),
    );
    if (!page.has_more) break;
    cursor = page.next_cursor;
  }
  return cursor;
}

async function p95(api: ApiClient, path: string): Promise<number> {
  const timesUs = createHistogram();
  for (let sample = 0; sample < SAMPLES; sample++) {
    const began = performance.now();
    await api.ok('GET', path);
    timesUs.record(Math.ceil((performance.now() - began) * 1000));
  }
  return Math.round(timesUs.percentile(95) / 100) / 10;
}
