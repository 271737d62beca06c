import { Surehook } from '#surehook/sdk';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { execFileSync } from 'node:child_process';

/** The routes that are no GET and add nothing to the log, each with the reason. Any other must go through `did`. */
const EXEMPT = {
  'DELETE /v1/caller': 'It takes a portal link, so the tests of the Svix API check its entry',
  'DELETE /v1/session': 'It takes a sign-in, so sign-on.slow.test.ts checks its entry',
  'POST /v1/events': 'The event is its own record',
  'POST /v1/events/batch': 'The events are their own record',
  'POST /v1/endpoints/check': 'It stores nothing',
  'POST /v1/endpoints/{id}/preview': 'It changes and sends nothing',
};

let surehook, receiver, api;

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '1h', SUREHOOK_RETENTION: '40s', SUREHOOK_LOG_LEVEL: 'info' } }),
    startReceiver(),
  ]);
  api = surehook.api;
  // For the last test, so that the wait for the pruner passes beside the others.
  await surehook.sql(`
    INSERT INTO surehook_control.activity (at, id, actor, role, action, generation, changes)
    SELECT now() - days * interval '1 day', 'act_' || days, 'long ago', 'admin', 'key.created', 0, '{}'
    FROM unnest(ARRAY[364, 366]) days`);
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));

const entries = (query = {}, client = api) => client.list('/v1/activity', query);
const withKey = async (key) => api.as((await api.ok('POST', '/v1/keys', key)).key);
const withLink = async (tenantId, link = {}) =>
  api.as((await api.ok('POST', `/v1/tenants/${tenantId}/portal-links`, link)).token);

it('records every route that changes something', async () => {
  const [tenant_id, actor] = [uniqueName(), uniqueName()];
  const admin = await withKey({ role: 'admin', name: actor });
  const tried = new Set();
  async function did(route, id, body, ...actions) {
    const before = (await entries({ actor })).length;
    const [method, template] = route.split(' ');
    const answer = await admin.ok(method, template.replace(/\{\w+\}/, id), body);
    const added = (await entries({ actor })).reverse().slice(before);
    expect([route, added.map(({ action }) => action)]).toEqual([route, actions]);
    if (actions.length > 0) tried.add(route.split('?')[0]);
    return answer;
  }

  await did('PUT /v1/tenants/{id}', tenant_id, {}, 'tenant.created');
  await did('PUT /v1/tenants/{id}', tenant_id, { name: 'Acme' }, 'tenant.updated');
  await did('PUT /v1/tenants/{id}', tenant_id, { name: 'Acme' });
  await did('PATCH /v1/tenants/{id}', tenant_id, { uid: uniqueName() }, 'tenant.updated');
  await did('POST /v1/tenants', '', { uid: uniqueName() }, 'tenant.created');
  await did('POST /v1/tenants/{id}/portal-links', tenant_id, {}, 'portal_link.created');
  await did('DELETE /v1/tenants/{id}/portal-links', tenant_id, undefined, 'portal_link.ended');
  const key = await did('POST /v1/keys', '', { role: 'read', tenant_id }, 'key.created');
  await did('DELETE /v1/keys/{id}', key.id, undefined, 'key.deleted');

  await did('POST /v1/event-types', '', { type: 'old' }, 'event_type.created');
  await did('PATCH /v1/event-types/{type}', 'old', { archived: true }, 'event_type.updated');
  const strict = { schema: { type: 'string' }, enforce: true };
  await did('PUT /v1/event-types/{type}', 'strict', {}, 'event_type.created');
  await did('PUT /v1/event-types/{type}', 'strict', strict, 'event_type.updated');
  const input = [1, 2].map((data) => JSON.stringify({ tenant_id, type: 'strict', data })).join('\n');
  execFileSync('kcat', ['-P', '-b', surehook.brokers, '-t', `${surehook.prefix}.events`], { input });
  await eventually(async () => expect(await api.list('/v1/rejected-inputs')).toHaveLength(2));
  const [one, other] = await api.list('/v1/rejected-inputs');
  await did('DELETE /v1/event-types/{type}', 'strict', undefined, 'event_type.deleted');
  await did('POST /v1/rejected-inputs/{id}/retry', one.id, undefined, 'rejected_input.retried');
  await did('DELETE /v1/rejected-inputs/{id}', other.id, undefined, 'rejected_input.discarded');

  const { id } = await did('POST /v1/endpoints', '', { tenant_id, url: receiver.at().url }, 'endpoint.created');
  await did('PATCH /v1/endpoints/{id}', id, { rate_limit: 5 }, 'endpoint.updated');
  await did('PATCH /v1/endpoints/{id}', id, { rate_limit: 5 });
  await did('GET /v1/endpoints/{id}/headers', id, undefined);
  const headers = { 'x-team': { value: 'billing', readable: true } };
  await did('PATCH /v1/endpoints/{id}/headers', id, { headers }, 'endpoint.updated');
  await did('GET /v1/endpoints/{id}/headers', id, undefined, 'secret.viewed');
  await did('GET /v1/endpoints/{id}/secret', id, undefined, 'secret.viewed');
  await did('POST /v1/endpoints/{id}/rotate-secret', id, {}, 'secret.rotated');
  await did('GET /v1/endpoints/{id}/previous-secret', id, undefined);
  await did('DELETE /v1/endpoints/{id}/previous-secret', id, undefined, 'secret.revoked');
  await did('POST /v1/endpoints/{id}/pause', id, undefined, 'endpoint.paused');

  // While it is paused, this delivery stays pending and its replay goes on.
  const event = await api.publish({ tenant_id });
  const [delivery] = await api.list(`/v1/events/${event.id}/deliveries`);
  await did('POST /v1/deliveries/{id}/cancel', delivery.id, undefined, 'delivery.cancelled');
  await did('POST /v1/deliveries/{id}/replay', delivery.id, undefined, 'delivery.replayed');
  await did('POST /v1/replays', '', { endpoint_id: id, include: 'all', dry_run: true });
  await did('POST /v1/erasures', '', { tenant_id, subject: 'nobody' }, 'erasure.created');
  expect(JSON.stringify(await entries({ actor }))).not.toContain('nobody');
  const replay = await did('POST /v1/replays', '', { endpoint_id: id, include: 'all' }, 'replay.created');
  await did('DELETE /v1/replays/{id}', replay.id, undefined, 'replay.cancelled');

  await did('POST /v1/endpoints/{id}/test', id, {}, 'endpoint.tested');
  await eventually(async () => (await api.list(`/v1/endpoints/${id}/attempts`)).length > 0);
  const [attempt] = await api.list(`/v1/endpoints/${id}/attempts`);
  await did('DELETE /v1/attempts/{id}/answer', attempt.id, undefined, 'answer.erased');
  await did('POST /v1/endpoints/{id}/disable', id, undefined, 'endpoint.disabled');
  await did('POST /v1/endpoints/{id}/enable', id, { replay: true }, 'endpoint.enabled', 'replay.created');
  await did('DELETE /v1/endpoints/{id}', id, undefined, 'endpoint.deleted');
  await did('DELETE /v1/dead-letters?endpoint_id={id}', id, undefined, 'dead_letters.dismissed');
  await did('DELETE /v1/tenants/{id}', tenant_id, undefined, 'tenant.deleted');

  const routes = Object.entries((await api.get('/openapi.json')).body.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const changing = routes.filter((route) => !route.startsWith('GET '));
  expect(changing.filter((route) => !tried.has(route) && !(route in EXEMPT))).toEqual([]);
  expect(changing.filter((route) => route.includes('/activity'))).toEqual([]);
});

it('says who, from where, and the fields before and after, but no secret', async () => {
  const tenant_id = uniqueName();
  const link = await withLink(tenant_id, { actor: 'zoë@acme.test' });
  const [url, moved] = [receiver.at().url, receiver.at().url];
  const login = (text) => text.replace('//', '//user:hunter2@');
  const { id } = await link.createEndpoint({ url: login(url), headers: { 'x-token': 'hunter2' }, secret: 'hunter2' });
  const change = {
    url: login(moved),
    headers: { 'x-token': 'hunter2-new' },
    transformation: 'const handler = (w) => w',
  };
  await link.request('PATCH', `/v1/endpoints/${id}`, change, { 'x-forwarded-for': 'client.test, proxy.test' });
  const rotated = await link.ok('POST', `/v1/endpoints/${id}/rotate-secret`);
  await api.ok('POST', '/v1/keys', { role: 'read', tenant_id, name: 'Reports' });

  const [key, rotation, update, creation] = await entries({ tenant_id });
  const replaced = { before: '[hidden]', after: '[hidden]' };
  expect(update).toEqual({
    id: expect.stringMatching(/^act_/),
    at: expect.any(String),
    actor: 'zoë@acme.test',
    role: 'tenant',
    ip: expect.stringContaining('127.0.0.1'),
    forwarded_for: expect.stringContaining('client.test, proxy.test'),
    action: 'endpoint.updated',
    tenant_id,
    endpoint_id: id,
    target_id: null,
    changes: {
      url: { before: url, after: moved },
      transformation: { before: null, after: change.transformation },
      headers: replaced,
    },
  });
  expect(creation.changes).toMatchObject({ url: { before: null, after: url }, credentials: { after: '[hidden]' } });
  expect(rotation.changes).toEqual({
    secret: replaced,
    previous_expires_at: { before: null, after: rotated.previous_expires_at },
  });
  expect(key.changes).toEqual({ role: { before: null, after: 'read' }, name: { before: null, after: 'Reports' } });

  await eventually(() => surehook.logs.includes(key.id));
  const line = JSON.parse(surehook.logs.split('\n').find((text) => text.includes(update.id)));
  expect(line).toMatchObject({ msg: 'activity', actor: update.actor, action: update.action, endpoint_id: id });
  const kept = JSON.stringify(await surehook.sql('SELECT * FROM surehook_control.activity')) + surehook.logs;
  expect(kept).not.toMatch(/hunter2|whsec_|surehook_\w+_[0-9a-f]{48}|eyJ/);
  expect(kept).not.toContain(btoa('user:hunter2'));
});

it('keeps a change and its entry both, or neither', async () => {
  const tenant_id = uniqueName();
  const { id, secret } = await api.createEndpoint({ tenant_id, url: receiver.url });
  const path = `/v1/endpoints/${id}`;
  const [before, actor] = [await api.ok('GET', path), uniqueName()];
  const link = await withLink(tenant_id, { actor });
  // It fails at the commit, after every statement has succeeded.
  await surehook.sql(`
    CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE EXCEPTION ''planted''; END' LANGUAGE plpgsql;
    CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON surehook_control.activity INITIALLY DEFERRED
      FOR EACH ROW WHEN (NEW.actor = '${actor}') EXECUTE FUNCTION fail()`);
  for (const refused of [
    await link.patch(path, { description: 'new' }),
    await link.post(`${path}/pause`),
    await link.get(`${path}/secret`),
    await link.delete(path),
  ]) {
    expect(refused.status).toBe(500);
    expect(refused.text).not.toContain(secret);
  }
  expect(await api.ok('GET', path)).toEqual(before);
  expect(await entries({ actor })).toEqual([]);
  expect(surehook.logs).not.toContain(`"actor":"${actor}"`);
});

it('records a request that is sent again once, and a secret that it shows again', async () => {
  const tenant_id = uniqueName();
  const twice = async (path, body) => {
    await api.post(path, body, { 'idempotency-key': 'once' });
    return (await api.post(path, body, { 'idempotency-key': 'once' })).body;
  };
  const { id } = await twice('/v1/endpoints', { tenant_id, url: receiver.url });
  await twice(`/v1/endpoints/${id}/rotate-secret`, {});
  const actions = (await entries({ tenant_id })).map(({ action }) => action);
  expect(actions).toEqual(['secret.rotated', 'secret.viewed', 'endpoint.created']);
});

it('records that Surehook disabled an endpoint', async () => {
  const tenant_id = uniqueName();
  const { id } = await api.createEndpoint({ tenant_id, url: receiver.at().answerWith(410).url });
  await api.publish({ tenant_id });
  await eventually(async () => (await api.ok('GET', `/v1/endpoints/${id}`)).status === 'disabled');
  expect(await entries({ endpoint_id: id, action: 'endpoint.disabled' })).toMatchObject([
    {
      actor: 'surehook',
      tenant_id,
      changes: { status: { before: 'enabled', after: 'disabled' }, disabled_reason: { before: null, after: 'gone' } },
    },
  ]);
});

it("shows a tenant its own entries, with nothing of the operators' and nothing from before it was erased", async () => {
  const tenant_id = uniqueName();
  const admin = await withKey({ role: 'admin', name: 'Olive Operator' });
  await admin.ok('PUT', `/v1/tenants/${tenant_id}`, { metadata: { note: 'pays late' } });
  const { id } = await admin.createEndpoint({ tenant_id, url: receiver.url });
  const link = await withLink(tenant_id, { actor: 'Tom' });
  await link.ok('POST', `/v1/endpoints/${id}/pause`);

  const operator = { actor: 'operator', role: 'operator', ip: null, tenant_id };
  expect(await entries({ limit: '1' }, link)).toMatchObject([
    { action: 'endpoint.paused', actor: 'Tom', role: 'tenant' },
    { action: 'portal_link.created', ...operator },
    { action: 'endpoint.created', ...operator, changes: { url: { after: receiver.url } } },
    { action: 'tenant.created', ...operator },
  ]);
  expect(await entries({ actor: 'Olive Operator' }, link)).toEqual([]);
  expect(await entries({ actor: 'operator' }, link)).toHaveLength(3);
  for (const path of ['/v1/activity', '/v1/activity/export']) {
    expect((await link.get(path)).text).not.toMatch(/Olive|pays late/);
    expect((await admin.get(path, { tenant_id })).text).toMatch(/Olive.*pays late/);
  }

  await admin.ok('DELETE', `/v1/tenants/${tenant_id}`);
  expect(await entries({}, await withLink(tenant_id))).toMatchObject([{ action: 'portal_link.created' }]);
  expect((await entries({ endpoint_id: id })).map(({ actor, changes }) => [actor, changes])).toEqual([
    ['Tom', {}],
    ['Olive Operator', {}],
  ]);
});

it("exports every entry as CSV in which a tenant's text stays text, through the SDK and the command", async () => {
  const [tenant_id, actor] = [`-${uniqueName()}`, '=SUM(1,"2")'];
  await (await withLink(tenant_id, { actor })).createEndpoint({ url: receiver.url, description: 'one\r\n=two' });
  // More than a page, all in one millisecond.
  await surehook.sql(
    `INSERT INTO surehook_control.activity (at, id, actor, role, action, tenant_id, generation, changes)
     SELECT now() - interval '1 day', 'act_many' || n, 'admin', 'admin', 'secret.viewed', $1, 0, '{}'
     FROM generate_series(1, 1500) n`,
    [tenant_id],
  );
  const csv = await new Surehook({ url: surehook.url, key: surehook.adminKey }).exportActivity({ tenant_id });
  const [heading, newest, ...rest] = csv.trimEnd().split('\r\n');
  expect(heading).toBe('id,at,actor,role,ip,forwarded_for,action,tenant_id,endpoint_id,target_id,changes');
  expect(newest).toContain(`,"'=SUM(1,""2"")","tenant",`);
  expect(newest).toContain(`,"endpoint.created","'${tenant_id}",`);
  expect(newest).toContain(String.raw`""after"":""one\r\n=two""`);
  expect([rest.length, new Set(rest).size]).toEqual([1501, 1501]);

  const [exported, table] = await Promise.all([
    surehook.cli('activity', `--tenant=${tenant_id}`, '--csv'),
    surehook.cli('activity', `--tenant=${tenant_id}`, '--since', '1h', '--limit', '1'),
  ]);
  expect(exported).toMatchObject({ code: 0, stdout: csv });
  expect(table.stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^TIME +ACTOR/),
    expect.stringContaining(`${actor}  endpoint.created`),
  ]);
  expect(table.stderr).toContain('There are older entries');
});

it("keeps an entry for a year, whatever the events' retention", () =>
  eventually(async () => expect(await entries({ actor: 'long ago' })).toMatchObject([{ id: 'act_364' }])));
