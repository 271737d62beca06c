import { ApiClient, eventually, Install, Json, Receiver, startReceiver, startSurehook } from '#surehook/testing';
import Ajv2020 from 'ajv/dist/2020';

/** Who may call what, written apart from the controllers. First match wins. */
const ROLES: [RegExp, string[]][] = [
  [/^POST \/v1\/events(\/batch)?$/, ['publish']],
  [/\/v1\/(keys|tenants|audit|rejected-inputs|sources)|^(PUT|DELETE) \/v1\/event-types/, []],
  [/^GET (?!.*secret)/, ['tenant', 'read']],
  [/./, ['tenant']],
];

let surehook: Install;
let receiver: Receiver;
let document: Json;
let routes: { name: string; method: string; path: string; roles: string[]; operation: Json }[];
/** The id of one of the owner's things, by the segment after /v1. */
let ids: Record<string, string>;
const owner: Record<string, ApiClient> = {};
const stranger: Record<string, ApiClient> = {};

beforeAll(async () => {
  receiver = await startReceiver();
  receiver.answerWith(500);
  surehook = await startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '50ms' } });
  const { api } = surehook;
  for (const [tenant_id, keys] of Object.entries({ owner, stranger })) {
    for (const role of ['publish', 'tenant', 'read']) {
      keys[role] = api.as((await api.ok('POST', '/v1/keys', { role, tenant_id })).key);
    }
  }
  stranger.portal = api.as((await api.ok('POST', '/v1/tenants/stranger/portal-links')).token);
  await api.ok('PUT', '/v1/event-types/invoice.paid');
  const endpoint = await api.createEndpoint({ tenant_id: 'owner', url: receiver.url });
  const event = await api.publish({ tenant_id: 'owner' });
  const replay = await api.ok('POST', '/v1/replays', { endpoint_id: endpoint.id, include: 'all' });
  await eventually(async () => (await api.ok('GET', `/v1/replays/${replay.id}`)).status === 'done');
  const [delivery] = await api.list('/v1/dead-letters');
  const [key] = await api.list('/v1/keys');
  ids = {
    tenants: 'owner',
    keys: key.id,
    'event-types': 'invoice.paid',
    endpoints: endpoint.id,
    events: event.id,
    deliveries: delivery.id,
    replays: replay.id,
  };

  document = (await api.as(undefined).get('/openapi.json')).body;
  routes = Object.entries<Json>(document.paths).flatMap(([template, methods]) =>
    Object.entries(methods).map(([lower, operation]) => {
      const name = `${lower.toUpperCase()} ${template}`;
      const path = template.replace(/\{\w+\}/, ids[template.split('/')[2]] ?? '1');
      return { name, method: lower.toUpperCase(), path, operation, roles: ROLES.find(([rule]) => rule.test(name))![1] };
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

it('answers 401 on every route to no key, an unknown key and an altered portal token', async () => {
  const [header, , signature] = stranger.portal.key!.split('.');
  const claims = Buffer.from('{"sub":"owner","role":"tenant","generation":0}').toString('base64url');
  for (const key of [undefined, 'unknown', `${header}.${claims}.${signature}`])
    await expectAll(401, routes, surehook.api.as(key));
});

it.each(['publish', 'tenant', 'read'])('answers 403 to a %s key on every route that is not for it', (role) =>
  expectAll(
    403,
    routes.filter(({ roles }) => !roles.includes(role)),
    owner[role],
  ),
);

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

  const lists = allowed.filter((route) => takes(route, 'cursor') && !/\{|event-types/.test(route.name));
  for (const { path } of lists) {
    expect([path, await client.list(path)]).toEqual([path, []]);
    expect([path, (await owner.read.list(path)).length]).toEqual([path, 1]);
  }
  expect(await client.list('/v1/deliveries', { event_id: ids.events })).toEqual([]);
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
    const { status, body, text } = await (owner[roles.at(-1)!] ?? surehook.api).get(path);
    ajv.validate(
      { ...operation.responses[200].content['application/json'].schema, components: document.components },
      body,
    );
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
