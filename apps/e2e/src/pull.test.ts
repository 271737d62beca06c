import { Inbox, reconcile, Surehook } from '#surehook/sdk';
import { eventually, startSurehook, uniqueName } from '#surehook/testing';
import { hash } from 'node:crypto';
import { addReader, untilWaiting } from './pull-reader';

let surehook, api;
beforeAll(async () => {
  surehook = await startSurehook({ env: { SUREHOOK_REPAIR_INTERVAL: '500ms' } });
  api = surehook.api;
});
afterAll(() => surehook?.stop());

describe('a long poll', () => {
  it("waits through other events for one of its endpoint's", async () => {
    const reader = await addReader(surehook, { event_types: ['invoice.*'] });
    const reading = reader.read({ wait: '60s' });
    await untilWaiting(surehook, 1);
    await reader.publish({ type: 'order.shipped' });
    const id = await reader.publish();
    expect(await reading).toEqual([id]);

    // When the time is up, the cursor has passed what was for others.
    await reader.publish({ type: 'order.shipped' });
    expect(await reader.read({ wait: '100ms' })).toEqual([]);
    expect(JSON.parse(Buffer.from(reader.cursor, 'base64url').toString()).sequence).toBe(3);
  });

  it('gives nothing to a key that was deleted while it waited', async () => {
    const reader = await addReader(surehook);
    const asking = reader.ask({ wait: '60s' });
    await untilWaiting(surehook, 1);
    await api.ok('DELETE', `/v1/keys/${reader.key.id}`);
    await reader.publish();
    expect((await asking).status).toBe(401);
  });

  it('feeds `reconcile` past its usual timeout, and ends when the client goes', async () => {
    const reader = await addReader(surehook);
    const inbox = new Inbox(surehook.database.pool, { table: 'public.pulled' });
    await inbox.migrate();
    const client = new Surehook({ url: surehook.url, key: reader.key.key, timeoutMs: 1, retries: 0 });
    const leaving = new AbortController();
    const run = () => reconcile(client, inbox, { endpoint_id: reader.id, wait: '60s', signal: leaving.signal });
    const first = run();
    await untilWaiting(surehook, 1);
    await reader.publish();
    expect(await first).toEqual({ read: 1, added: 1 });

    const second = run().catch((error) => error.name);
    await untilWaiting(surehook, 1);
    leaving.abort();
    expect(await second).toBe('AbortError');
    await untilWaiting(surehook, 0);
  });
});

it.concurrent('gives a key the events of its endpoint alone, however it asks', async () => {
  const reader = await addReader(surehook, {
    event_types: ['invoice.*'],
    channels: ['eu'],
    filter: { data: { amount: { $gt: 100 } } },
  });
  const { tenant_id, client } = reader;
  expect(reader.endpoint.url).toBe(`${surehook.url}/v1/events?endpoint_id=${reader.id}`);
  const sibling = await addReader(surehook, { tenant_id });
  const publish = (event) => reader.publish({ channels: ['eu'], subject: 's', tags: ['t'], ...event });
  const others = await Promise.all(
    [{ type: 'order.paid' }, { channels: ['us'] }, { data: { amount: 1 } }].map(publish),
  );
  const own = await publish({});
  for (const query of [
    {},
    { tenant_id },
    { subject: 's' },
    { tag: 't' },
    { type: 'invoice.paid' },
    { order: 'desc' },
  ]) {
    expect([query, await client.list('/v1/events', query)]).toMatchObject([query, [{ id: own }]]);
  }
  expect(await client.list('/v1/events', { original_id: others[0] })).toEqual([]);
  const paths = [`/v1/events/${own}`, `/v1/events/${others[0]}`, `/v1/events?endpoint_id=${sibling.id}`, reader.path];
  expect(await Promise.all(paths.map(async (path) => (await client.get(path)).status))).toEqual([200, 404, 404, 403]);
});

it.concurrent('hides such a key from the lookup of release 0.1.0, which would not confine it', async () => {
  const { id, key } = (await addReader(surehook)).key;
  const [stored] = await surehook.sql('SELECT hash FROM surehook.keys WHERE id = $1', [id]);
  expect(stored.hash).toBe(`reader:${hash('sha256', key)}`);
});

it.concurrent('answers a long poll with the very page that a plain read gets', async () => {
  const reader = await addReader(surehook, { event_types: ['invoice.*'] });
  const { tenant_id } = reader;
  const [sibling, stranger] = [await addReader(surehook, { tenant_id }), await addReader(surehook)];
  await reader.publish();
  await reader.read();
  const expectSame = async (client, query = {}) => {
    const asked = { endpoint_id: reader.id, cursor: reader.cursor, ...query };
    const [plain, polled] = [
      await client.get('/v1/events', asked),
      await client.get('/v1/events', { ...asked, wait: '1ms' }),
    ];
    expect([query, polled.status, polled.text]).toEqual([query, plain.status, plain.text]);
    return plain.body;
  };
  const publish = (type, data = '1') =>
    api.ok('POST', '/v1/events', `{"tenant_id":"${tenant_id}","type":"${type}","data":${data}}`);
  await publish('order.paid');
  expect((await expectSame(reader.client)).data).toEqual([]);
  await publish('invoice.paid', '{"n":9007199254740993,\n "s":"\\u0000 é 😀 \\" \\\\"}');
  await publish('invoice.voided');
  await publish('order.paid');
  expect((await expectSame(reader.client)).data).toHaveLength(2);
  for (const query of [{ limit: '1' }, { limit: '2' }, { type: 'invoice.voided' }, { tenant_id: stranger.tenant_id }]) {
    await expectSame(api, query);
  }
  for (const { client } of [sibling, stranger]) expect((await expectSame(client)).code).toBe('not_found');
  expect((await expectSame(stranger.client, { endpoint_id: stranger.id })).code).toBe('cursor_mismatch');
  await publish('invoice.paid', `"${'x'.repeat(200_000)}"`);
  expect((await expectSame(reader.client)).data).toHaveLength(3);
});

it.concurrent('says how far behind its reader is, and has no delivery missing', async () => {
  const reader = await addReader(surehook);
  expect(await reader.health()).toMatchObject({ backlog: 0, oldest_unread_at: null, last_read_at: null });
  const ids = [await reader.publish(), await reader.publish(), (await api.ok('POST', `${reader.path}/test`)).id];
  // Looking is not reading.
  await api.list('/v1/events', { endpoint_id: reader.id });
  await reader.client.get('/v1/events', { order: 'desc' });
  await reader.client.request('HEAD', '/v1/events').catch(() => undefined);
  expect(await reader.health()).toMatchObject({ backlog: 3, waiting_on: 'reader', last_read_at: null });

  expect(await reader.read({ limit: '1' })).toEqual(ids.slice(0, 1));
  const [, second] = await api.list('/v1/deliveries', { endpoint_id: reader.id });
  expect(second).toMatchObject({ status: 'pending', waiting_on: 'reader', attempt_count: 0 });
  expect(await reader.health()).toMatchObject({ backlog: 2, oldest_unread_at: second.accepted_at });
  await eventually(async () => expect(await api.ok('GET', '/v1/audit')).toMatchObject({ missing: 0, undecided: 0 }));
  expect(await reader.statuses()).toEqual(['succeeded', 'pending', 'pending']);

  expect(await reader.read()).toEqual(ids.slice(1));
  expect(await reader.health()).toMatchObject({ backlog: 0, waiting_on: null, last_read_at: expect.any(String) });
  expect(await api.list('/v1/deliveries', { endpoint_id: reader.id, status: 'succeeded' })).toHaveLength(3);
  expect(await surehook.sql('SELECT FROM surehook.attempts')).toEqual([]);
  expect(await surehook.sql('SELECT FROM surehook.replay_items WHERE NOT cancel')).toEqual([]);
});

it.concurrent('gives an erased event without its data, and cancels its delivery', async () => {
  const reader = await addReader(surehook);
  await reader.publish({ subject: 'ana' });
  await reader.publish({ subject: 'bo' });
  const { id } = await api.ok('POST', '/v1/erasures', { tenant_id: reader.tenant_id, subject: 'ana' });
  await eventually(async () => (await api.ok('GET', `/v1/erasures/${id}`)).status === 'done');
  expect((await reader.health()).backlog).toBe(1);
  expect((await reader.ask()).body.data).toMatchObject([{ erased: true, data: null }, { subject: 'bo' }]);
  expect(await reader.statuses()).toEqual(['cancelled', 'succeeded']);
});

it.concurrent('refuses by name what has no meaning for it', async () => {
  const reader = await addReader(surehook);
  const { tenant_id, path, id: endpoint_id } = reader;
  const settings = {
    url: 'http://127.0.0.1:9/',
    payload: 'thin',
    transformation: 'function handler(webhook) { return webhook }',
    ordering: 'subject',
    batch: {},
    headers: { a: 'b' },
    timeout: '1s',
    rate_limit: 1,
    max_concurrency: 2,
    notify_emails: ['ops@example.com'],
  };
  for (const [name, value] of Object.entries(settings)) {
    const made = await api.post('/v1/endpoints', { tenant_id, destination: 'pull', [name]: value });
    const changed = await api.patch(path, { [name]: value });
    expect([made.body.errors, changed.body.errors]).toMatchObject([[{ path: name }], [{ path: name }]]);
  }
  const pushed = await api.createEndpoint({ tenant_id, url: settings.url, event_types: ['never'] });
  const invalid = await Promise.all([
    api.post('/v1/endpoints', { tenant_id, destination: 'pull', status: 'paused' }),
    api.patch(path, { destination: 'http', url: settings.url }),
    api.patch(`/v1/endpoints/${pushed.id}`, { destination: 'pull' }),
    ...[{ wait: '61s' }, { wait: '30' }, { wait: '1s', order: 'desc' }].map(reader.ask),
  ]);
  const paths = invalid.map(({ body }) => body.errors[0].path);
  expect(paths).toEqual(['status', 'destination', 'destination', 'wait', 'wait', 'wait']);

  await reader.publish();
  const [delivery] = await api.list('/v1/deliveries', { endpoint_id });
  const conflicts = await Promise.all([
    ...['pause', 'disable'].map((action) => api.post(`${path}/${action}`)),
    ...['replay', 'cancel'].map((action) => api.post(`/v1/deliveries/${delivery.id}/${action}`)),
    api.post(`${path}/enable`, { replay: true }),
    api.post('/v1/replays', { endpoint_id, include: 'all' }),
  ]);
  expect(conflicts.map(({ status, body }) => `${status} ${body.code}`)).toEqual(Array(6).fill('409 pull_endpoint'));
});

it.concurrent('bounds the keys of an endpoint, and deletes them with it', async () => {
  const reader = await addReader(surehook);
  const more = Array.from({ length: 20 }, () => api.post('/v1/keys', { role: 'read', endpoint_id: reader.id }));
  expect((await Promise.all(more)).flatMap(({ body }) => body.code ?? [])).toEqual(['too_many_keys']);
  await api.ok('DELETE', reader.path);
  expect((await reader.ask()).status).toBe(401);
  expect(await api.list('/v1/keys', { tenant_id: reader.tenant_id })).toEqual([]);
  expect((await api.post('/v1/keys', { role: 'read', endpoint_id: reader.id })).status).toBe(404);
});

it.concurrent('is read from a terminal', async () => {
  const added = await surehook.cli('endpoints', 'add', '--destination', 'pull', '--tenant', uniqueName(), '--json');
  const { id } = JSON.parse(added.stdout);
  const made = await surehook.cli('keys', 'create', '--role', 'read', '--endpoint', id, '--json');
  const sent = await surehook.cli('endpoints', 'test', id, '--json');
  const args = ['--key', JSON.parse(made.stdout).key, '--follow', '--after-sequence', '0', '--limit', '1', '--json'];
  const followed = await surehook.cli('events', ...args);
  expect(JSON.parse(followed.stdout)).toMatchObject({ id: JSON.parse(sent.stdout).id, test: true });
});
