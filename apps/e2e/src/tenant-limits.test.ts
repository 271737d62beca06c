import pg from 'pg';
import { Surehook } from '#surehook/sdk';
import { ApiClient, eventually, runCli, startSurehook, uniqueName } from '#surehook/testing';

/** So slow that nothing drains while a test runs. */
const CRAWL = 0.001;

let surehook, api, copy;
beforeAll(async () => {
  surehook = await startSurehook({ services: ['control ingest history'], env: { SUREHOOK_LIST_TIMEOUT: '3s' } });
  api = new ApiClient(surehook.processes[0].url, surehook.adminKey);
  copy = new ApiClient((await surehook.add('ingest', { SUREHOOK_MAX_EVENTS_PER_SECOND: '1' })).url, surehook.adminKey);
});
afterAll(() => surehook.stop());

const event = (tenant_id, fields = {}) => ({ tenant_id, type: 'paid', data: 1, ...fields });
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const setLimits = (id, limits) => api.ok('PUT', `/v1/tenants/${id}`, { limits });
const limited = async (limits) => (await setLimits(uniqueName(), limits)).id;

describe('events_per_second', () => {
  it('refuses new events past it, but no repeat and no neighbour, until it is lifted', async () => {
    const [tenant, neighbour] = [await limited({ events_per_second: CRAWL }), uniqueName()];
    await api.publish(event(tenant, { id: 'first' }));
    const refused = await api.post('/v1/events', event(tenant));
    expect(refused).toMatchObject({ status: 429, body: { code: 'rate_limited' } });
    expect(Number(refused.headers['retry-after'])).toBeGreaterThan(900);
    expect((await api.post('/v1/events', event(tenant, { id: 'first' }))).status).toBe(200);
    expect((await api.post('/v1/events/batch', { events: [event(neighbour), event(tenant)] })).status).toBe(429);
    expect(await api.publish(event(neighbour))).toMatchObject({ sequence: 1 });

    await setLimits(tenant, null);
    expect(await api.publish(event(tenant))).toMatchObject({ sequence: 2 });
  });

  it('is one limit for all copies together', async () => {
    const tenant = await limited({ events_per_second: 20 });
    const answers = await Promise.all(times(200, (n) => (n % 2 ? api : copy).post('/v1/events', event(tenant))));
    const accepted = answers.filter(({ status }) => status === 202).map(({ body }) => Date.parse(body.accepted_at));
    const seconds = (Math.max(...accepted) - Math.min(...accepted)) / 1000;
    expect(accepted.length).toBeGreaterThanOrEqual(20);
    expect(accepted.length).toBeLessThanOrEqual(21 + 20 * seconds);
    expect(answers.filter(({ status }) => status === 429)).toHaveLength(200 - accepted.length);
  });

  it("comes from the install for a tenant with none, and a large batch's excess is waited off", async () => {
    const tenant = uniqueName();
    await copy.ok('POST', '/v1/events/batch', { events: times(500, () => event(tenant)) });
    const { status, headers } = await copy.post('/v1/events', event(tenant));
    expect([status, headers['retry-after'] > 400]).toEqual([429, true]);
    await setLimits(tenant, { events_per_second: 1_000_000 });
    await copy.publish(event(tenant));
  });

  it('is waited for by the SDK', async () => {
    const [sdk, id] = [new Surehook({ url: api.url, key: surehook.adminKey }), uniqueName()];
    await sdk.put('/v1/tenants/{id}', { path: { id }, body: { limits: { events_per_second: 1 } } });
    const [first, second] = [await sdk.publish(event(id)), await sdk.publish(event(id))];
    expect(Date.parse(second.accepted_at) - Date.parse(first.accepted_at)).toBeGreaterThan(990);
  });
});

it('holds a tenant to max_endpoints, keeps limits that a PUT leaves out, and erases them with the tenant', async () => {
  const tenant_id = await limited({ max_endpoints: 1 });
  const [path, endpoint] = [`/v1/tenants/${tenant_id}`, { tenant_id, url: 'http://127.0.0.1:1/' }];
  expect((await api.ok('PUT', path, { name: 'Acme' })).limits).toEqual({ events_per_second: null, max_endpoints: 1 });
  const answers = await Promise.all(times(4, () => api.post('/v1/endpoints', endpoint)));
  expect(answers.map(({ body }) => body.code).sort()).toEqual([...times(3, () => 'too_many_endpoints'), undefined]);
  expect((await api.put(path, { limits: { events_per_second: 0 } })).status).toBe(400);
  await api.ok('DELETE', path);
  expect((await api.ok('PUT', path, {})).limits.max_endpoints).toBeNull();
});

it('sets limits from the terminal, and leaves the rest as it was', async () => {
  const id = uniqueName();
  const run = (line) => runCli(line.split(' '), { SUREHOOK_URL: surehook.url, SUREHOOK_KEY: surehook.adminKey });
  const details = { name: 'Acme', metadata: { plan: 'pro' } };
  await api.ok('PUT', `/v1/tenants/${id}`, { ...details, limits: { max_endpoints: 3 } });
  const { stdout } = await run(`tenants update ${id} --events-per-second 2.5 --max-endpoints default --json`);
  expect(JSON.parse(stdout)).toMatchObject({ ...details, limits: { events_per_second: 2.5, max_endpoints: null } });
  expect((await run(`tenants --search ${id}`)).stdout).toMatch(/Acme +0 +0 +2\.5 +-/);
});

it("ends a tenant's slow lists at the time limit, and meanwhile serves everybody else", async () => {
  const [tenant_id, neighbour] = [uniqueName(), uniqueName()];
  await api.publish(event(tenant_id));
  const reader = api.as((await api.ok('POST', '/v1/keys', { role: 'read', tenant_id })).key);
  const blocker = new pg.Client(surehook.database.url);
  await blocker.connect();
  try {
    await blocker.query('BEGIN; LOCK surehook_history.listed_feeds');
    const lists = Promise.all(times(32, (n) => reader.get(n % 2 ? '/v1/events' : '/v1/deliveries')));
    const stalled = async () => {
      const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%AS replayed%'`;
      return (await surehook.sql(waiting)).length;
    };
    await eventually(async () => (await stalled()) > 0);
    await api.createEndpoint({ tenant_id: neighbour, url: 'http://127.0.0.1:1/' });
    const { id } = await api.publish(event(neighbour));
    await api.ok('GET', `/v1/events/${id}?tenant_id=${neighbour}`);
    expect(await stalled()).toBeLessThanOrEqual(3);

    const ends = new Set((await lists).map(({ status, body }) => `${status} ${body.code}`));
    expect(ends).toEqual(new Set(['503 list_timeout', '429 rate_limited']));
    expect(await stalled()).toBe(0);
  } finally {
    await blocker.end();
  }
  expect((await reader.ok('GET', '/v1/events')).data).toHaveLength(1);
});
