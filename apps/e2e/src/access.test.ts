import { ApiClient, eventually, Install, Json, Receiver, startReceiver, startSurehook } from '#surehook/testing';
import Ajv2020 from 'ajv/dist/2020';
import { signLink } from './sign-link';

const ADMIN = [];
const OPERATORS = ['support'];
const PUBLISHERS = ['publish'];
const WRITERS = ['tenant'];
const RECOVERERS = ['support', 'notice', 'tenant'];
const TENANT_READERS = ['support', 'tenant', 'read'];
const EVENT_READERS = ['reader', ...TENANT_READERS];
const ENDPOINT_READERS = ['notice', ...TENANT_READERS];

/** Who may call each route besides an admin, written apart from the controllers. A new route needs a line. */
const ROLES: Record<string, string[]> = {
  'GET /v1/activity': TENANT_READERS,
  'GET /v1/activity/export': TENANT_READERS,
  'GET /v1/attempts/{id}': ENDPOINT_READERS,
  'DELETE /v1/attempts/{id}/answer': ADMIN,
  'GET /v1/audit': OPERATORS,
  'GET /v1/caller': ENDPOINT_READERS,
  'DELETE /v1/caller': TENANT_READERS,
  'GET /v1/dead-letters': ENDPOINT_READERS,
  'DELETE /v1/dead-letters': WRITERS,
  'GET /v1/deliveries': ENDPOINT_READERS,
  'GET /v1/deliveries/{id}': ENDPOINT_READERS,
  'GET /v1/deliveries/{id}/attempts': ENDPOINT_READERS,
  'GET /v1/deliveries/{id}/body': ENDPOINT_READERS,
  'POST /v1/deliveries/{id}/cancel': WRITERS,
  'POST /v1/deliveries/{id}/replay': RECOVERERS,
  'GET /v1/endpoints': ENDPOINT_READERS,
  'POST /v1/endpoints': WRITERS,
  'POST /v1/endpoints/check': WRITERS,
  'GET /v1/endpoints/{id}': ENDPOINT_READERS,
  'PATCH /v1/endpoints/{id}': WRITERS,
  'DELETE /v1/endpoints/{id}': WRITERS,
  'GET /v1/endpoints/{id}/attempts': ENDPOINT_READERS,
  'GET /v1/endpoints/{id}/headers': WRITERS,
  'PATCH /v1/endpoints/{id}/headers': WRITERS,
  'POST /v1/endpoints/{id}/disable': WRITERS,
  'POST /v1/endpoints/{id}/enable': RECOVERERS,
  'POST /v1/endpoints/{id}/pause': WRITERS,
  'POST /v1/endpoints/{id}/preview': WRITERS,
  'GET /v1/endpoints/{id}/previous-secret': WRITERS,
  'DELETE /v1/endpoints/{id}/previous-secret': WRITERS,
  'POST /v1/endpoints/{id}/rotate-secret': WRITERS,
  'GET /v1/endpoints/{id}/secret': WRITERS,
  'GET /v1/endpoints/{id}/stats': ENDPOINT_READERS,
  'POST /v1/endpoints/{id}/test': WRITERS,
  'POST /v1/erasures': ADMIN,
  'GET /v1/erasures/{id}': ADMIN,
  'GET /v1/event-types': ENDPOINT_READERS,
  'GET /v1/event-types/{type}': ENDPOINT_READERS,
  'POST /v1/event-types': ADMIN,
  'PUT /v1/event-types/{type}': ADMIN,
  'PATCH /v1/event-types/{type}': ADMIN,
  'DELETE /v1/event-types/{type}': ADMIN,
  'GET /v1/events': EVENT_READERS,
  'POST /v1/events': PUBLISHERS,
  'POST /v1/events/batch': PUBLISHERS,
  'GET /v1/events/{id}': EVENT_READERS,
  'GET /v1/events/{id}/attempts': TENANT_READERS,
  'GET /v1/events/{id}/deliveries': TENANT_READERS,
  'GET /v1/keys': WRITERS,
  'POST /v1/keys': WRITERS,
  'GET /v1/keys/{id}': WRITERS,
  'DELETE /v1/keys/{id}': WRITERS,
  'GET /v1/rejected-inputs': OPERATORS,
  'GET /v1/rejected-inputs/{id}': OPERATORS,
  'DELETE /v1/rejected-inputs/{id}': ADMIN,
  'POST /v1/rejected-inputs/{id}/retry': ADMIN,
  'GET /v1/replays': ENDPOINT_READERS,
  'POST /v1/replays': RECOVERERS,
  'GET /v1/replays/{id}': ENDPOINT_READERS,
  'DELETE /v1/replays/{id}': RECOVERERS,
  'DELETE /v1/session': OPERATORS,
  'GET /v1/sources': OPERATORS,
  'GET /v1/tenant-lookup/{id}': TENANT_READERS,
  'GET /v1/tenants': OPERATORS,
  'POST /v1/tenants': ADMIN,
  'PATCH /v1/tenants/{id}': ADMIN,
  'GET /v1/tenants/{id}': OPERATORS,
  'PUT /v1/tenants/{id}': ADMIN,
  'DELETE /v1/tenants/{id}': ADMIN,
  'POST /v1/tenants/{id}/portal-links': ADMIN,
  'DELETE /v1/tenants/{id}/portal-links': ADMIN,
};

const PREVIOUS_KEY = 'the-admin-key-before-the-rotation';

let surehook: Install;
let receiver: Receiver;
let document: Json;
let routes: { name: string; method: string; path: string; roles: string[]; operation: Json }[];
/** The id of one of the owner's things, by the segment after /v1. */
let ids: Record<string, string>;
const owner: Record<string, ApiClient> = {};
const stranger: Record<string, ApiClient> = {};

const withSigned = async (...link) => surehook.api.as(await signLink(...link));
const withKey = async (key: Json) => surehook.api.as((await surehook.api.ok('POST', '/v1/keys', key)).key);
const withLink = async (tenantId: string, link?: Json) =>
  surehook.api.as((await surehook.api.ok('POST', `/v1/tenants/${tenantId}/portal-links`, link)).token);

beforeAll(async () => {
  receiver = await startReceiver();
  receiver.answerWith(500);
  surehook = await startSurehook({
    env: { SUREHOOK_RETRY_SCHEDULE: '50ms', SUREHOOK_PREVIOUS_ADMIN_KEY: PREVIOUS_KEY },
  });
  const { api } = surehook;
  for (const [tenant_id, keys] of Object.entries({ owner, stranger })) {
    for (const role of ['publish', 'tenant', 'read']) {
      keys[role] = await withKey({ role, tenant_id });
    }
  }
  stranger.portal = await withLink('stranger');
  owner.link = await withLink('owner');
  owner.readOnlyLink = await withLink('owner', { read_only: true });
  owner.admin = await withKey({ role: 'admin' });
  owner.support = await withKey({ role: 'support' });
  owner.previous = api.as(PREVIOUS_KEY);
  await api.ok('PUT', '/v1/event-types/invoice.paid');
  const endpoint = await api.createEndpoint({
    tenant_id: 'owner',
    url: receiver.url.replace('//', '//user:hunter2@'),
    headers: { 'x-token': 'hunter2' },
  });
  const event = await api.publish({ tenant_id: 'owner' });
  const replay = await api.ok('POST', '/v1/replays', { endpoint_id: endpoint.id, include: 'all' });
  await eventually(async () => (await api.ok('GET', `/v1/replays/${replay.id}`)).status === 'done');
  const [delivery] = await api.list('/v1/dead-letters');
  const key = await api.ok('POST', '/v1/keys', { role: 'read', tenant_id: 'owner', endpoint_id: endpoint.id });
  owner.reader = api.as(key.key);
  ids = {
    tenants: 'owner',
    'tenant-lookup': 'owner',
    keys: key.id,
    'event-types': 'invoice.paid',
    endpoints: endpoint.id,
    events: event.id,
    deliveries: delivery.id,
    attempts: (await api.list(`/v1/endpoints/${endpoint.id}/attempts`))[0].id,
    replays: replay.id,
    erasures: (await api.ok('POST', '/v1/erasures', { tenant_id: 'stranger', subject: 'nobody' })).id,
  };

  owner.notice = await withSigned(surehook.adminKey, 'owner', { role: 'notice', endpointId: endpoint.id });

  document = (await api.as(undefined).get('/openapi.json')).body;
  routes = Object.entries<Json>(document.paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([lower, operation]) => {
      const name = `${lower.toUpperCase()} ${template}`;
      const path = template.replace(/\{\w+\}/, ids[template.split('/')[2]] ?? '1');
      return { name, method: lower.toUpperCase(), path, operation, roles: ROLES[name] ?? [] };
    }),
  );
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));

const takes = (route, name: string) => route.operation.parameters.some((parameter) => parameter.name === name);

async function expectAll(status: number, chosen: typeof routes, client: ApiClient, query = '') {
  expect(chosen.length).toBeGreaterThan(0);
  const answers: [string, number][] = [];
  for (const { name, method, path } of chosen)
    answers.push([name, (await client.request(method, path + query)).status]);
  expect(answers).toEqual(chosen.map(({ name }) => [name, status]));
}

it('knows every route', () => {
  expect(routes.map(({ name }) => name).sort()).toEqual(Object.keys(ROLES).sort());
});

it('answers 401 on every route to no key, an unknown key and an altered portal token', async () => {
  const [header, , signature] = stranger.portal.key!.split('.');
  const claims = Buffer.from('{"sub":"owner","role":"tenant","generation":0}').toString('base64url');
  for (const key of [undefined, 'unknown', `${header}.${claims}.${signature}`])
    await expectAll(401, routes, surehook.api.as(key));
});

// An unknown parameter is refused only after the caller is let in, so its 400 shows that, and nothing is changed.
it.each([
  ...['admin', 'support', 'publish', 'tenant', 'read', 'reader', 'notice'].map((role) => [role, role]),
  ['previous', 'admin'],
  ['link', 'tenant'],
  ['readOnlyLink', 'read'],
])('lets the caller %s onto the routes of the role %s, and no other', async (kind, role) => {
  const isOpen = ({ roles }) => role === 'admin' || roles.includes(role);
  await expectAll(400, routes.filter(isOpen), owner[kind], '?colour=red');
  if (role !== 'admin')
    await expectAll(
      403,
      routes.filter((route) => !isOpen(route)),
      owner[kind],
    );
});

it('refuses an unknown parameter on every route', () => expectAll(400, routes, surehook.api, '?colour=red'));

it.each(['tenant', 'read', 'portal'])("shows nothing of another tenant's to a %s key", async (kind) => {
  const client = stranger[kind];
  const allowed = routes.filter(({ roles }) => roles.includes(kind === 'read' ? 'read' : 'tenant'));
  await expectAll(
    404,
    allowed.filter(({ name }) => name.includes('{id}')),
    client,
  );
  await expectAll(
    404,
    allowed.filter((route) => takes(route, 'tenant_id')),
    client,
    '?tenant_id=owner',
  );
  await expectAll(
    404,
    allowed.filter((route) => takes(route, 'endpoint_id')),
    client,
    `?endpoint_id=${ids.endpoints}`,
  );

  const lists = allowed.filter((route) => takes(route, 'cursor') && !/\{|event-types|activity|keys/.test(route.name));
  for (const { path } of lists) {
    expect([path, await client.list(path)]).toEqual([path, []]);
    expect([path, (await owner.read.list(path)).length]).toEqual([path, 1]);
  }
  expect(await client.list('/v1/deliveries', { event_id: ids.events })).toEqual([]);
  expect(new Set((await client.list('/v1/activity')).map(({ tenant_id }) => tenant_id))).toEqual(new Set(['stranger']));
});

it('creates nothing for another tenant', async () => {
  const event = { tenant_id: 'owner', type: 't', data: 1 };
  const answers = await Promise.all([
    stranger.tenant.post('/v1/endpoints', { tenant_id: 'owner', url: receiver.url }),
    stranger.tenant.post('/v1/replays', { endpoint_id: ids.endpoints, include: 'all' }),
    stranger.publish.post('/v1/events', event),
    stranger.publish.post('/v1/events/batch', { events: [event] }),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 403, 403]);
});

it('answers each read in the shape that the document gives, and shows a read key no secret', async () => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  for (const { name, path, roles, operation } of routes.filter(({ name }) =>
    /^GET (?!.*rejected-inputs\/)/.test(name),
  )) {
    const query = name === 'GET /v1/keys' && { endpoint_id: ids.endpoints };
    const { status, body, text } = await (owner[roles.at(-1)!] ?? surehook.api).get(path, query);
    const [{ schema }] = Object.values<Json>(operation.responses[200].content);
    ajv.validate({ ...schema, components: document.components }, body ?? text);
    expect([name, status, ajv.errors]).toEqual([name, 200, null]);
    if (roles.includes('read')) expect(text).not.toContain('whsec_');
  }
});

it('describes every route on /docs, which needs no key and loads nothing', async () => {
  const { text, headers } = await surehook.api.as(undefined).get('/docs');
  expect(headers['content-security-policy']).toContain("default-src 'none'");
  expect(text).not.toMatch(/<script|<link|src=|href="http/);
  const anchors = [...text.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  const links = [...text.matchAll(/href="#([^"]+)"/g)].map(([, id]) => id);
  expect(anchors).toEqual(expect.arrayContaining([...links, ...routes.map(({ operation }) => operation.operationId)]));
});

it.each(['support', 'notice'])('shows no secret to %s', async (role) => {
  const reads = routes.filter(({ name, roles }) => /^GET (?!.*rejected-inputs\/)/.test(name) && roles.includes(role));
  for (const route of reads) {
    const { status, text } = await owner[role].get(route.path, takes(route, 'tenant_id') && { tenant_id: 'owner' });
    expect([route.name, status, /whsec_|hunter2|surehook_\w+_[0-9a-f]{48}/.exec(text)]).toEqual([
      route.name,
      200,
      null,
    ]);
  }
});

it("shows a notice's link nothing of its tenant's other endpoints", async () => {
  const { id } = await surehook.api.createEndpoint({ tenant_id: 'owner', url: receiver.url });
  const client = await withSigned(surehook.adminKey, 'owner', { role: 'notice', endpointId: id });
  const allowed = routes.filter(({ roles }) => roles.includes('notice'));
  await expectAll(
    404,
    allowed.filter(({ name }) => name.includes('{id}')),
    client,
  );
  await expectAll(
    404,
    allowed.filter((route) => takes(route, 'endpoint_id')),
    client,
    `?endpoint_id=${ids.endpoints}`,
  );
  for (const path of ['/v1/deliveries', '/v1/dead-letters', '/v1/replays']) expect(await client.list(path)).toEqual([]);
  for (const search of [ids.events, ids.deliveries])
    expect(await client.list('/v1/deliveries', { search })).toEqual([]);
  expect(await client.list('/v1/deliveries', { event_id: ids.events })).toEqual([]);
  expect(await client.list('/v1/endpoints')).toMatchObject([{ id }]);

  // Not even through the answer that is kept for another caller's Idempotency-Key.
  const replay = { endpoint_id: ids.endpoints, include: 'all', dry_run: true };
  const statuses = [];
  for (const caller of [owner.tenant, owner.notice, owner.support, client])
    statuses.push((await caller.post('/v1/replays', replay, { 'idempotency-key': 'shared' })).status);
  expect(statuses).toEqual([200, 200, 200, 404]);
  await client.ok('POST', `/v1/endpoints/${id}/enable`);
});

it('lets a tenant manage the keys of its own endpoints, and no other key', async () => {
  const [unconfined] = await surehook.api.list('/v1/keys', { tenant_id: 'owner' });
  const answers = await Promise.all([
    ...['admin', 'support', 'publish'].map((role) => owner.tenant.post('/v1/keys', { role })),
    ...['tenant', 'read'].map((role) => owner.tenant.post('/v1/keys', { role, tenant_id: 'owner' })),
    owner.tenant.get('/v1/keys'),
    owner.tenant.post('/v1/keys', { role: 'tenant', endpoint_id: ids.endpoints }),
    owner.tenant.get(`/v1/keys/${unconfined.id}`),
    owner.tenant.delete(`/v1/keys/${unconfined.id}`),
    stranger.tenant.post('/v1/keys', { role: 'read', endpoint_id: ids.endpoints }),
    surehook.api.post('/v1/keys', { role: 'read', tenant_id: 'stranger', endpoint_id: ids.endpoints }),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403, 403, 400, 404, 404, 404, 404]);
  const made = await owner.link.ok('POST', '/v1/keys', { role: 'read', endpoint_id: ids.endpoints });
  expect(made).toMatchObject({ role: 'read', tenant_id: 'owner', endpoint_id: ids.endpoints });
  await owner.link.ok('DELETE', `/v1/keys/${made.id}`);
  expect(await owner.link.list('/v1/keys', { endpoint_id: ids.endpoints })).toMatchObject([{ id: ids.keys }]);
});

it('names a key, notes its use, and refuses it once it has expired', async () => {
  const { api } = surehook;
  const expires_at = new Date(Date.now() + 3_600_000).toISOString();
  const { id, key, ...made } = await api.ok('POST', '/v1/keys', { role: 'support', name: 'Help desk', expires_at });
  expect(made).toMatchObject({ name: 'Help desk', expires_at, last_used_at: null });
  expect(await api.as(key).ok('GET', '/v1/caller')).toMatchObject({ role: 'support', actor: 'Help desk' });
  await eventually(async () => (await api.ok('GET', `/v1/keys/${id}`)).last_used_at !== null);
  await surehook.sql('UPDATE surehook_control.keys SET expires_at = now() WHERE id = $1', [id]);
  await expectAll(401, routes, api.as(key));
});

it.each([
  ['tenant_id', { role: 'admin', tenant_id: 'owner' }],
  ['tenant_id', { role: 'support', tenant_id: 'owner' }],
  ['role', { role: 'notice', tenant_id: 'owner' }],
  ['expires_at', { role: 'admin', expires_at: '2020-01-01T00:00:00Z' }],
])('refuses the %s of the key %j', async (path, key) => {
  expect((await surehook.api.post('/v1/keys', key)).body.errors).toMatchObject([{ path }]);
});

it('takes the links that the previous admin key signed, and no older ones', async () => {
  const kept = await withSigned(PREVIOUS_KEY, 'owner', { role: 'tenant' });
  const older = await withSigned('an-admin-key-from-before-that-one', 'owner', { role: 'tenant' });
  expect([(await kept.get('/v1/caller')).status, (await older.get('/v1/caller')).status]).toEqual([200, 401]);
});

it("names a link's actor, and ends one tenant's links at once", async () => {
  const link = await withLink('leaver', { actor: 'zoë@leaver.test' });
  const mailed = await withSigned(surehook.adminKey, 'leaver', { role: 'notice', endpointId: 'ep_1' });
  const key = await withKey({ role: 'read', tenant_id: 'leaver' });
  expect((await link.ok('GET', '/v1/caller')).actor).toBe('zoë@leaver.test');
  await mailed.ok('GET', '/v1/caller');
  await surehook.api.ok('DELETE', '/v1/tenants/leaver/portal-links');
  for (const ended of [link, mailed]) await expectAll(401, routes, ended);
  for (const working of [key, owner.link, await withLink('leaver')]) await working.ok('GET', '/v1/caller');
  expect((await surehook.api.delete('/v1/tenants/nobody/portal-links')).status).toBe(404);
});
