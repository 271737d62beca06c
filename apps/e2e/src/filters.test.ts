import { KafkaClient } from '#surehook/kafka';
import { enqueue } from '#surehook/sdk';
import {
  createDatabase,
  eventually,
  runCli,
  sharedKafkaBrokers,
  startReceiver,
  startSurehook,
  uniqueName,
} from '#surehook/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [BIG, NEXT_TO_BIG] = ['9007199254740993', '9007199254740992'];
const EXACT = `{"data":{"n":${BIG}}}`;
const dir = mkdtempSync(join(tmpdir(), 'surehook-filters-'));
const prefix = uniqueName();
const topic = `${prefix}.orders`;
const kafka = new KafkaClient({ brokers: sharedKafkaBrokers().split(',') });
let surehook, api, receiver, application;

beforeAll(async () => {
  [receiver, application] = await Promise.all([
    startReceiver(),
    createDatabase(),
    kafka.ensureTopics([{ name: topic, partitions: 1 }]),
  ]);
  await application.sql(`CREATE TABLE webhook_outbox (id bigserial PRIMARY KEY, event_id text, event_type text,
    payload json, tenant_id text, channels text[], tags jsonb, dispatched_at timestamptz)`);
  writeFileSync(
    join(dir, 'sources.yaml'),
    `outboxes: [{ name: shop, url: "${application.url}", table: webhook_outbox, mode: poll }]
topics:
  - { topic: ${topic}, start: earliest, format: raw, tenant_id: { field: /customer }, type: t, channels: [eu], where: { n: ${BIG} } }`,
  );
  ({ api } = surehook = await startSurehook({ prefix, env: { SUREHOOK_SOURCES: join(dir, 'sources.yaml') } }));
});

afterAll(async () => {
  await Promise.all([surehook?.stop(), receiver?.close(), kafka.close()]);
  await application?.drop();
  rmSync(dir, { recursive: true });
});

/** `more` and `data` are JSON text, so that their numbers keep their digits. */
async function subscriber(more = '', tenant_id = uniqueName()) {
  const hook = receiver.at();
  const endpoint = await api.ok(
    'POST',
    '/v1/endpoints',
    `{${more && `${more},`}"tenant_id":"${tenant_id}","url":"${hook.url}"}`,
  );
  const publish = (data, fields = {}) =>
    api.ok('POST', '/v1/events', `${JSON.stringify({ tenant_id, type: 't', ...fields }).slice(0, -1)},"data":${data}}`);
  return { tenant_id, hook, id: endpoint.id, path: `/v1/endpoints/${endpoint.id}`, publish };
}

const owed = async (receipt) => (await receipt).endpoint_count;
const idsIn = async (list, query) => (await api.list(list, query)).map((item) => item.event_id ?? item.id);

it('owes only what the filter matches, to the digit, and follows each change at once', async () => {
  const { hook, path, publish, tenant_id } = await subscriber(`"filter":${EXACT}`);
  expect((await api.get(path)).text).toContain(`"filter":${EXACT}`);
  expect((await api.get('/v1/endpoints', { tenant_id })).text).toContain(`"filter":${EXACT}`);
  expect(await owed(publish(`{"n":${NEXT_TO_BIG}}`))).toBe(0);
  expect(await owed(publish(`{"n":${BIG}.0}`, { id: 'wanted' }))).toBe(1);
  expect((await hook.requests(1))[0].headers['webhook-id']).toBe('wanted');
  expect(await idsIn('/v1/deliveries', { tenant_id })).toEqual(['wanted']);

  await api.ok('PATCH', path, { description: 'The filter stays' });
  expect(await owed(publish('1'))).toBe(0);
  expect(await owed(api.ok('POST', `${path}/test`, {}))).toBe(1);
  await api.ok('PATCH', path, { filter: { sequence: 6 } });
  expect([await owed(publish('1')), await owed(publish('1'))]).toEqual([0, 1]);
  expect((await api.ok('PATCH', path, { filter: {} })).filter).toBeNull();
  expect(await owed(publish('1'))).toBe(1);
});

it('refuses a bad filter with its path', async () => {
  const { path } = await subscriber();
  for (const [filter, at] of [
    [{ data: { a: { $regex: 'x' } } }, 'filter.data.a.$regex'],
    ['text', 'filter'],
    [{ subject: 'x'.repeat(20_000) }, 'filter'],
  ]) {
    expect(await api.patch(path, { filter })).toMatchObject({ status: 400, body: { errors: [{ path: at }] } });
  }
});

it('routes and lists by channel, and keeps channels and tags out of the body', async () => {
  const { hook, publish, tenant_id } = await subscriber('"channels":["eu","a\\"b"]');
  await subscriber('', tenant_id);
  expect(await owed(publish('1'))).toBe(1);
  expect(await owed(publish('1', { id: 'us', channels: ['us'] }))).toBe(1);
  expect(await owed(publish('1', { id: 'both', channels: ['us', 'a"b'], tags: ['order-1'] }))).toBe(2);
  expect(String((await hook.requests(1))[0].body)).not.toMatch(/channels|order-1/);
  expect(await idsIn('/v1/events', { tenant_id, channel: 'us' })).toEqual(['us', 'both']);
  expect(await idsIn('/v1/deliveries', { tenant_id, channel: 'a"b' })).toEqual(['both', 'both']);
});

it('takes channels in a batch and in a CloudEvent', async () => {
  const { tenant_id } = await subscriber('"channels":["eu"]');
  const events = [['eu'], ['us'], undefined].map((channels) => ({ tenant_id, type: 't', data: 1, channels }));
  const { data } = await api.ok('POST', '/v1/events/batch', { events });
  expect(data.map(({ endpoint_count }) => endpoint_count)).toEqual([1, 0, 0]);

  const cloudEvent = {
    specversion: '1.0',
    id: 'c',
    source: '/s',
    type: 't',
    tenantid: tenant_id,
    channels: 'us,eu',
    data: 1,
  };
  const headers = { authorization: `Bearer ${api.key}`, 'content-type': 'application/cloudevents+json' };
  const answer = await fetch(`${api.url}/v1/events`, { method: 'POST', headers, body: JSON.stringify(cloudEvent) });
  expect(await owed(answer.json())).toBe(1);
});

it('takes channels from an outbox and a topic, and skips what `where` leaves out', async () => {
  const { hook, tenant_id } = await subscriber('"channels":["eu"]');
  await enqueue(application.pool, { tenant_id, type: 't', data: 'row', channels: ['a, "b"', 'eu'] });
  const values = [`{"n":${NEXT_TO_BIG}}`, 'not JSON', `{"n":${BIG},"customer":"${tenant_id}"}`];
  await kafka.producer().send(values.map((value) => ({ topic, shard: 0, value })));
  await hook.requests(2);
  expect(await api.list('/v1/events', { tenant_id, channel: 'a, "b"' })).toMatchObject([{ data: 'row' }]);
  const [{ id }] = await eventually(async () => {
    const rejected = await api.list('/v1/rejected-inputs');
    expect(rejected).toMatchObject([{ code: 'invalid_json' }]);
    return rejected;
  });

  // As if it had been rejected before the source had its `where`.
  await surehook.database.sql('UPDATE surehook_ingest.rejected_inputs SET value = $1', [Buffer.from('{"n":1}')]);
  expect((await api.post(`/v1/rejected-inputs/${id}/retry`)).status).toBe(204);
  expect(await api.list('/v1/rejected-inputs')).toEqual([]);
});

it('replays all that the filter and channels take, through more bodies than one read holds', async () => {
  const { tenant_id, publish } = await subscriber('"event_types":["none"]');
  for (let n = 0; n < 12; n++) {
    await publish(JSON.stringify({ n, pad: 'x'.repeat(1_000_000) }), {
      id: `e${n}`,
      channels: [n === 1 ? 'us' : 'eu'],
    });
  }
  const { hook, id } = await subscriber('"channels":["eu"],"filter":{"data":{"n":{"$in":[0,1,10,11]}}}', tenant_id);
  const replay = await api.ok('POST', '/v1/replays', { endpoint_id: id, include: 'all' });
  expect(replay.total).toBe(3);
  await eventually(async () => (await api.ok('GET', `/v1/replays/${replay.id}`)).status === 'done');
  expect(hook.received.map(({ headers }) => headers['webhook-id']).sort()).toEqual(['e0', 'e10', 'e11']);
});

it('previews a stored or made-up event, with the saved filter or another, and stores nothing', async () => {
  const { path, publish, tenant_id } = await subscriber(`"payload":"raw","filter":${EXACT}`);
  const { id } = await publish(`{"n":${NEXT_TO_BIG}}`);
  const preview = (body) => api.post(`${path}/preview`, body);
  expect((await preview({ event_id: id })).body).toEqual({
    matches: false,
    body: `{"n":${NEXT_TO_BIG}}`,
    headers: { 'content-type': 'application/json', 'webhook-id': id },
    error: null,
  });
  expect((await preview({ event_id: id, filter: null })).body.matches).toBe(true);
  expect((await preview(`{"event_id":"${id}","filter":{"data":{"n":{"$lt":${BIG}}}}}`)).body.matches).toBe(true);
  expect((await preview(`{"type":"t","data":{"n":${BIG}}}`)).body).toMatchObject({
    matches: true,
    body: `{"n":${BIG}}`,
  });
  expect((await preview({ event_id: id, filter: { $nor: [] } })).body.errors[0].path).toBe('filter.$nor');
  expect([(await preview({})).status, (await preview({ event_id: id, type: 't' })).status]).toEqual([400, 400]);
  await api.ok('PATCH', path, { transformation: 'function handler(w) { w.payload = w.eventType; return w; }' });
  expect((await preview({ event_id: id })).body.body).toBe('t');
  const stranger = await subscriber();
  expect((await api.post(`${stranger.path}/preview`, { event_id: id })).status).toBe(404);
  expect(await idsIn('/v1/events', { tenant_id })).toEqual([id]);
});

it('sets, shows and tries a filter from the terminal, with every digit', async () => {
  const { id, tenant_id } = await subscriber();
  const env = { SUREHOOK_URL: surehook.url, SUREHOOK_KEY: surehook.adminKey, SUREHOOK_TENANT: tenant_id };
  const run = async (...args) => (await runCli(args, env)).stdout;
  expect(await run('endpoints', 'update', id, '--filter', EXACT, '--channels', 'eu')).toContain(EXACT);
  expect(await run('endpoints', '--json')).toContain(`"filter": ${EXACT}`);
  expect(await run('send', 't', `{"n":${BIG}}`, '--id', 'e', '--channels', 'us,eu')).toContain('for 1 endpoint');
  expect(await run('endpoints', 'preview', id, '--event', 'e')).toMatch(/^It matches\.\n\{"id":"e"/);
});
