import { eventually, runCli, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { Webhook } from 'svix';
import { application, endpoint, FAILED, LONG_AGO, message, SENDING, startSvixStub, SUCCESS } from './svix-stub';

let surehook, receiver, api;

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '50ms' } }),
    startReceiver(),
  ]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));

const withKey = async (key) => api.as((await api.ok('POST', '/v1/keys', key)).key);
const outcome = ({ status, body }) => [status, body.code];
const svixHeaders = (headers) => Object.fromEntries(Object.entries(headers).filter(([name]) => /^svix-/.test(name)));

describe('an endpoint that comes from another sender', () => {
  it.concurrent("has a uid that no other of its tenant's live endpoints has", async () => {
    const [tenant_id, uid, { url }] = [uniqueName(), uniqueName(), receiver];
    const raced = await Promise.all([1, 2, 3].map(() => api.post('/v1/endpoints', { tenant_id, url, uid })));
    expect(raced.map(outcome).sort()).toEqual([
      [201, undefined],
      [409, 'uid_taken'],
      [409, 'uid_taken'],
    ]);
    const first = raced.find(({ status }) => status === 201).body;
    await api.createEndpoint({ tenant_id: uniqueName(), url, uid });
    const second = await api.createEndpoint({ tenant_id, url });
    expect(await api.list('/v1/endpoints', { uid })).toHaveLength(2);
    const tenant = await withKey({ role: 'tenant', tenant_id });
    expect(await tenant.list('/v1/endpoints', { uid })).toMatchObject([{ id: first.id, uid }]);

    expect(outcome(await api.patch(`/v1/endpoints/${second.id}`, { uid }))).toEqual([409, 'uid_taken']);
    await api.ok('DELETE', `/v1/endpoints/${first.id}`);
    expect(await api.ok('PATCH', `/v1/endpoints/${second.id}`, { uid })).toMatchObject({ uid });
  });

  it.concurrent('keeps its metadata as it was written', async () => {
    const metadata = '{"z":12345678901234567890,"a":{"b":[1.10,"\\u0000"]}}';
    const made = await api.post(
      '/v1/endpoints',
      `{"tenant_id":"labels","url":"${receiver.url}","metadata":${metadata}}`,
    );
    const path = `/v1/endpoints/${made.body.id}`;
    expect((await api.patch(path, { description: 'kept' })).text).toContain(`"metadata":${metadata}`);
    for (const refused of [[], 'text', { long: 'x'.repeat(9000) }]) {
      expect((await api.patch(path, { metadata: refused })).body.errors).toMatchObject([{ path: 'metadata' }]);
    }
    expect(await api.ok('PATCH', path, { metadata: null })).toMatchObject({ metadata: null });
  });

  it.concurrent('keeps its id if an admin asks, and tells a tenant nothing of which ids exist', async () => {
    const [tenant_id, id, { url }] = [uniqueName(), 'ep_2bXyZ0123456789abcdefghijKL', receiver];
    expect(await api.createEndpoint({ tenant_id: uniqueName(), url, id })).toMatchObject({ id });
    expect(outcome(await api.post('/v1/endpoints', { tenant_id, url, id }))).toEqual([409, 'id_taken']);
    const tenant = await withKey({ role: 'tenant', tenant_id });
    for (const wanted of [id, 'ep_free']) {
      expect(outcome(await tenant.post('/v1/endpoints', { url, id: wanted }))).toEqual([403, 'forbidden']);
    }
    expect((await api.post('/v1/endpoints', { tenant_id, url, id: 'ep_../x' })).status).toBe(400);
  });

  it.concurrent.each([
    ['disabled', { status: 'dead', reason: 'endpoint_disabled' }],
    ['paused', { status: 'pending', waiting_on: 'paused' }],
  ])('is sent nothing if it is made %s, while events keep coming', async (status, expected) => {
    const [tenant_id, hook] = [uniqueName(), receiver.at()];
    const publish = () => api.publish({ tenant_id });
    const [made] = await Promise.all([
      api.createEndpoint({ tenant_id, url: hook.url, status }),
      ...Array.from({ length: 10 }, publish),
    ]);
    expect(made).toMatchObject({ status, disabled_reason: status === 'disabled' ? 'manual' : null });
    await publish();
    const owed = await eventually(async () => {
      const deliveries = await api.list('/v1/deliveries', { endpoint_id: made.id });
      expect(deliveries).toMatchObject(deliveries.map(() => ({ ...expected, attempt_count: 0 })));
      return deliveries;
    });
    const enabledAt = Date.now();
    await api.ok('POST', `/v1/endpoints/${made.id}/enable`, { replay: status === 'disabled' });
    await hook.requests(1).then(([{ at }]) => expect(at).toBeGreaterThanOrEqual(enabledAt));
    await hook.requests(owed.length);
  });

  it.concurrent("is sent Svix's headers, which nothing replaces", async () => {
    const [tenant_id, hook] = [uniqueName(), receiver.at()];
    const transformation = `const handler = (w) => ({ ...w, headers: { 'Svix-Id': 'x', 'svix-signature': 'v1,x' } })`;
    const { id, secret } = await api.createEndpoint({
      tenant_id,
      url: hook.url,
      header_prefix: 'svix',
      transformation,
    });
    const event = await api.publish({ tenant_id });
    const [{ body, headers }] = await hook.requests(1);
    expect(headers['svix-id']).toBe(event.id);
    expect(new Webhook(secret).verify(body, svixHeaders(headers))).toMatchObject({ id: event.id });
    const preview = await api.ok('POST', `/v1/endpoints/${id}/preview`, { event_id: event.id });
    expect(svixHeaders(preview.headers)).toEqual({ 'svix-id': event.id });

    const legacy_signature = { header: 'svix-signature', encoding: 'hex' };
    for (const change of [{ headers: { 'SVIX-Timestamp': '1' } }, { legacy_signature }]) {
      expect((await api.patch(`/v1/endpoints/${id}`, change)).status).toBe(400);
    }
    await api.ok('PATCH', `/v1/endpoints/${id}`, { header_prefix: null, headers: { 'svix-id': 'mine' } });
    expect((await api.patch(`/v1/endpoints/${id}`, { header_prefix: 'svix' })).status).toBe(400);
  });

  it.concurrent('has single headers changed, and shows only the readable values', async () => {
    const [tenant_id, hook] = [uniqueName(), receiver.at()];
    const readable = (value) => ({ value, readable: true });
    const headers = { 'X-Token': 'hunter2', 'X-Team': readable('a'), 'X-Zone': readable('eu'), 'X-Old': 'old' };
    const path = `/v1/endpoints/${(await api.createEndpoint({ tenant_id, url: hook.url, headers })).id}/headers`;
    await api.ok('PATCH', path, { headers: { 'x-team': 'hidden now', 'x-old': null, 'x-new': readable('new') } });
    expect(await api.ok('GET', path)).toEqual({
      headers: { 'X-Token': null, 'X-Zone': 'eu', 'x-team': null, 'x-new': 'new' },
    });
    const tooMany = Object.fromEntries(Array.from({ length: 17 }, (_, at) => [`x-${at}`, '']));
    for (const refused of [tooMany, { 'webhook-id': 'x' }, { 'x-line': 'a\r\nb' }]) {
      expect((await api.patch(path, { headers: refused })).status).toBe(400);
    }
    await api.publish({ tenant_id });
    const [sent] = await hook.requests(1);
    expect(sent.headers).toMatchObject({
      'x-token': 'hunter2',
      'x-team': 'hidden now',
      'x-zone': 'eu',
      'x-new': 'new',
    });
    expect(sent.headers).not.toHaveProperty('x-old');
  });

  it.concurrent('has its attempts listed, filtered and paged both ways', async () => {
    const tenant_id = uniqueName();
    const flaky = await api.createEndpoint({ tenant_id, url: receiver.at().answerWith(500, 204).url });
    await api.createEndpoint({ tenant_id, url: receiver.at().url });
    const path = `/v1/endpoints/${flaky.id}/attempts`;
    const logged = (of, count) => eventually(async () => (await api.list(of)).length === count);
    const first = await api.publish({ tenant_id, type: 'a.one', channels: ['eu'], tags: ['t'] });
    await logged(path, 2);
    const second = await api.publish({ tenant_id, type: 'b' });
    await Promise.all([logged(path, 3), logged(`/v1/events/${first.id}/attempts`, 3)]);

    const all = await api.list(path, { limit: '1' });
    expect(all.map(({ event_id, number, status_code }) => [event_id, number, status_code])).toEqual([
      [second.id, 1, 204],
      [first.id, 2, 204],
      [first.id, 1, 500],
    ]);
    expect(await api.ok('GET', `/v1/attempts/${all[1].id}`)).toEqual(all[1]);
    const places = async (query) => (await api.list(path, query)).map(({ id }) => all.findIndex((a) => a.id === id));
    for (const [query, expected] of [
      ['order=asc&limit=2', [2, 1, 0]],
      [`after=${all[1].id}`, [2]],
      [`after=${all[1].id}&order=asc`, [0]],
      ['status=failed', [2]],
      ['status_class=2xx', [0, 1]],
      ['status_class=none', []],
      ['type=a.*', [1, 2]],
      ['type=b&type=c', [0]],
      ['channel=eu&tag=t&status=succeeded', [1]],
      [`since=${all[1].started_at}`, [0, 1]],
      [`until=${all[1].started_at}`, [2]],
    ]) {
      expect([query, await places(query)]).toEqual([query, expected]);
    }
    const ofEvent = await api.list(`/v1/events/${first.id}/attempts`, { endpoint_id: flaky.id, limit: '1' });
    expect(ofEvent).toEqual(all.slice(1));
    expect((await api.get(path, { after: 'att_x' })).status).toBe(400);
    expect((await api.get(`/v1/attempts/att_${'0'.repeat(16)}${'z'.repeat(17)}`)).status).toBe(404);
  });
});

it.concurrent('sends an event with endpoint_ids only to those of them that subscribe', async () => {
  const [tenant_id, { url }] = [uniqueName(), receiver];
  const [named, , unsubscribed, foreign] = await Promise.all(
    [{}, {}, { event_types: ['other'] }, { tenant_id: uniqueName() }].map((own) =>
      api.createEndpoint({ tenant_id, url, ...own }),
    ),
  );
  const event = await api.publish({ tenant_id, endpoint_ids: [named.id, unsubscribed.id, foreign.id] });
  expect(await api.list(`/v1/events/${event.id}/deliveries`)).toMatchObject([{ endpoint_id: named.id }]);
  expect((await api.post('/v1/events', { tenant_id, type: 't', data: 1, endpoint_ids: [] })).status).toBe(400);
});

it.concurrent('imports from Svix once, with each undelivered message for the endpoints that lack it', async () => {
  const [uid, type, behind, ahead] = [uniqueName(), uniqueName(), receiver.at(), receiver.at()];
  const bareKey = Buffer.alloc(24, 'key').toString('base64');
  const settings = { uid: 'main', rateLimit: 50, metadata: { team: 'billing' }, description: 'Ours' };
  const first = endpoint(behind.url, {
    ...settings,
    key: bareKey,
    headers: { 'X-Team': 'a' },
    sensitive: ['X-Api-Key'],
  });
  const second = endpoint(ahead.url);
  const off = endpoint(ahead.url, { disabled: true, filterTypes: ['b', 'a'], channels: ['eu'] });
  const payload = '{"z": 12345678901234567890,"a":1.10}';
  const messages = {
    old: message({ [first.id]: FAILED }, { timestamp: LONG_AGO }),
    delivered: message({ [first.id]: SUCCESS, [second.id]: SUCCESS }),
    retrying: message({ [first.id]: SENDING, [second.id]: SUCCESS }, { payload, eventId: 'inv.1' }),
    givenUp: message({ [first.id]: FAILED, [second.id]: SUCCESS }),
    queued: message({}),
    example: message({ ep_deleted: SUCCESS }),
    expired: message({ [first.id]: FAILED }, { payload: '{"expired":true}' }),
  };
  const app = application({ uid, endpoints: [off, second, first], messages: Object.values(messages) });
  const schemas = { 1: { type: 'object', examples: ['does not fit'] } };
  const svix = await startSvixStub({
    applications: [application(), application(), app],
    types: [{ name: type, description: 'Paid', archived: true, schemas }],
    intercept: (_, number) => number % 20 === 0 && [429],
  });
  const env = { SUREHOOK_URL: surehook.url, SUREHOOK_KEY: surehook.adminKey, SVIX_AUTH_TOKEN: svix.token };
  const run = (...flags) => runCli(['import', 'svix', '--from', svix.url, '--undelivered', ...flags], env);
  try {
    const dry = JSON.parse((await run('--dry-run', '--json')).stdout);
    const created = { applications: { created: 3 }, endpoints: { created: 3 }, messages: { created: 3, failed: 1 } };
    expect(dry).toMatchObject({ dry_run: true, event_types: { created: 1 }, ...created });
    for (const path of [`/v1/tenants/${uid}`, `/v1/tenants/${app.id}`, `/v1/event-types/${type}`]) {
      expect((await api.get(path)).status).toBe(404);
    }

    const { code, stdout } = await run();
    expect(code).toBe(1);
    expect(stdout).toContain(
      `${app.id}/${messages.expired.id}: Svix does not give out its payload, which has expired or is not JSON`,
    );
    expect(stdout).toContain(`${first.id}: Svix does not give out its header X-Api-Key`);
    const unchanged = { created: 0, updated: 0, unchanged: 3 };
    expect(JSON.parse((await run('--json')).stdout)).toMatchObject({
      ...{ applications: unchanged, endpoints: unchanged, messages: unchanged },
      event_types: { unchanged: 1 },
    });
    expect(new Set(svix.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
  } finally {
    await svix.close();
  }

  expect(await api.ok('GET', `/v1/tenants/${uid}`)).toMatchObject({ alias: app.id, name: 'Acme', last_sequence: 3 });
  expect(await api.ok('GET', `/v1/event-types/${type}`)).toMatchObject({ archived: true, schema: schemas[1] });
  expect(await api.list('/v1/endpoints', { tenant_id: uid })).toMatchObject([
    { id: first.id, uid: 'main', rate_limit: 50, metadata: { team: 'billing' }, description: 'Ours' },
    { id: second.id, status: 'enabled' },
    { id: off.id, status: 'disabled', event_types: ['b', 'a'], channels: ['eu'] },
  ]);
  const owed = await api.list('/v1/deliveries', { tenant_id: uid });
  expect(owed.map(({ endpoint_id, event_id }) => [endpoint_id, event_id]).sort()).toEqual([
    ...['retrying', 'givenUp', 'queued'].map((name) => [first.id, messages[name].id]),
    [second.id, messages.queued.id],
  ]);
  const { body, headers } = (await behind.requests(3)).find(
    ({ headers }) => headers['svix-id'] === messages.retrying.id,
  );
  expect([String(body), headers['x-team']]).toEqual([payload, 'a']);
  expect(() => new Webhook(bareKey).verify(body, svixHeaders(headers))).not.toThrow();
});
