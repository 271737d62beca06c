import { fetchHandler } from '#surehook/sdk';
import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { Webhook } from 'standardwebhooks';
import { subscribe } from './subscriber';

let surehook, api, receiver;
beforeAll(async () => {
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '200ms,200ms' } }),
    startReceiver(),
  ]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

const subscriber = (max_events, max_wait, fields = {}) =>
  subscribe(surehook, receiver.at(), { batch: { max_events, max_wait }, ...fields });
const membersOf = ({ body }) => JSON.parse(body).events;

it.concurrent('signs once, retries the same batch, and counts each request once', async () => {
  const { endpoint, hook, path, publishMany, delivery } = await subscriber(20, '1h');
  hook.answerWith({ status: 429, headers: { 'retry-after': '0' } }, 500);
  const events = await publishMany(20);
  const requests = await hook.requests(3);
  expect(new Set(requests.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
  const [{ body, headers }] = requests;
  const sent = new Webhook(endpoint.secret).verify(body, headers);
  expect(sent).toEqual({ events: events.map(({ id }) => expect.objectContaining({ id })) });

  const dead = await Promise.all(events.map((event) => delivery(event, { status: 'dead', attempt_count: 3 })));
  const batch = { id: headers['webhook-id'], size: 20, position: 3 };
  expect(dead[2].attempts[0]).toMatchObject({ status_code: 429, shaping: { batch } });
  const own = await api.ok('GET', `/v1/deliveries/${dead[2].id}/body`);
  expect(own.shaping.batch).toEqual(batch);
  expect(String(body)).toContain(`,${own.body},`);
  await eventually(async () => expect((await api.ok('GET', path)).health.failure_streak).toBe(3));

  hook.answerWith(204);
  await api.ok('POST', `/v1/deliveries/${dead[2].id}/replay`);
  expect(String((await hook.requests(4))[3].body)).toBe(`{"events":[${own.body}]}`);
});

it.concurrent('keeps a batch together that is parked between its attempts', async () => {
  const { endpoint, hook, path, publishMany, backlogIs } = await subscriber(30, '1h');
  hook.answerWith((_, response) => api.ok('POST', `${path}/pause`).then(() => response.writeHead(500).end()), 204);
  await publishMany(30);
  await hook.requests(1);
  await eventually(async () => {
    const parked = await api.list('/v1/deliveries', { endpoint_id: endpoint.id });
    expect(parked).toMatchObject(Array(30).fill({ attempt_count: 1, waiting_on: 'paused' }));
  });
  await publishMany(5);
  await backlogIs(35);
  await api.ok('POST', `${path}/enable`);
  const [first, second] = await hook.requests(2);
  expect([second.headers['webhook-id'], second.body]).toEqual([first.headers['webhook-id'], first.body]);
});

it.concurrent('says what an event waits for, sends a test at once, and follows a change from the CLI', async () => {
  const { endpoint, hook, path, publish, delivery } = await subscriber(10, '1h', { payload: 'raw' });
  await delivery(await publish({ data: { n: 1 } }), { status: 'pending', waiting_on: 'batch' });
  expect((await api.ok('POST', `${path}/preview`, { type: 'a', data: { n: 2 } })).body).toBe('{"events":[{"n":2}]}');
  await api.ok('POST', `${path}/test`);
  const [test] = await hook.requests(1);
  expect([test.headers['surehook-test'], membersOf(test).length]).toEqual(['true', 1]);

  const update = async (...flags) =>
    JSON.parse((await surehook.cli('endpoints', 'update', endpoint.id, '--json', ...flags)).stdout).batch;
  expect(await update('--batch-wait', '50ms')).toEqual({ max_events: 10, max_wait: '50ms' });
  expect(String((await hook.requests(2))[1].body)).toBe('{"events":[{"n":1}]}');
  expect(await update('--no-batch')).toBeNull();
});

it.concurrent('keeps a body within 1 MiB, and the receiver kit stores its members exactly', async () => {
  const { endpoint, hook, publishMany } = await subscriber(4, '1h');
  await publishMany(4, (n) => ({ n, text: '"}é'.repeat(80_000) }));
  const [{ body, headers }] = await hook.requests(1);
  expect(membersOf({ body })).toHaveLength(2);

  const store = jest.fn();
  const receive = fetchHandler({ secret: endpoint.secret, inbox: { store } });
  expect((await receive(new Request(hook.url, { method: 'POST', body: String(body), headers }))).status).toBe(204);
  expect(`{"events":[${store.mock.calls[0][0].map(({ raw }) => raw)}]}`).toBe(String(body));
});

it.concurrent('refuses what cannot be batched, by name', async () => {
  const { path } = await subscriber(10, '1s');
  const refusal = async (change) => (await api.patch(path, change)).body.errors;
  expect(await refusal({ transformation: 'function handler(w) { return w }' })).toEqual([
    { path: 'batch', message: expect.stringContaining('transformation') },
  ]);
  expect(await refusal({ ordering: 'subject' })).toEqual([
    { path: 'batch', message: expect.stringContaining('ordering') },
  ]);
  expect(await refusal({ batch: { max_events: 1001, max_wait: 'soon' } })).toMatchObject([
    { path: 'batch.max_events' },
    { path: 'batch.max_wait' },
  ]);
});

it.concurrent.each([
  ['ordering', 'endpoint', 'none'],
  ['transformation', 'function handler(w) { return w }', null],
])('refuses a batch beside %s, but swaps the two with work pending', async (name, on, off) => {
  const { tenant_id, hook, path, publish, backlogIs } = await subscriber(10, '1h');
  const event = await publish();
  await backlogIs(1);
  await api.ok('PATCH', path, { batch: null, [name]: on });
  await hook.requestFor(event.id);

  const errors = [{ path: 'batch', message: expect.stringContaining(name) }];
  expect((await api.patch(path, { batch: {} })).body.errors).toEqual(errors);
  const both = { tenant_id, url: hook.url, batch: {}, [name]: on };
  expect((await api.post('/v1/endpoints', both)).body.errors).toEqual(errors);
  await api.ok('PATCH', path, { batch: { max_wait: '0s' }, [name]: off });
  const { id } = await publish();
  expect(membersOf((await hook.requests(2))[1])).toMatchObject([{ id }]);
});

it('has the audit find nothing missing while events wait for their batch', async () => {
  const { publishMany, backlogIs } = await subscriber(10, '1h');
  await publishMany(3);
  await backlogIs(3);
  expect(await api.ok('GET', '/v1/audit')).toMatchObject({ missing: 0 });
});
