import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { idsOf, subscribe } from './subscriber';

let surehook, api, receiver;
beforeAll(async () => {
  const env = { SUREHOOK_KAFKA_PARTITIONS: '1', SUREHOOK_RETRY_SCHEDULE: '4s,4s,4s,4s', SUREHOOK_TIMEOUT: '60s' };
  [surehook, receiver] = await Promise.all([startSurehook({ env }), startReceiver()]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

const answering = (answers, fields = {}) => subscribe(surehook, receiver.at().answerWith(...answers), fields);

it('delivers to a healthy endpoint behind 2,000 events for a hanging one on the same partition', async () => {
  const [hanging, healthy] = await Promise.all([answering(['hang']), answering([204])]);
  const stuck = await hanging.publishMany(2000);
  await healthy.publishMany(20);
  await healthy.hook.requests(20, 5000);

  await hanging.backlogIs(2000);
  await hanging.delivery(stuck.at(-1), { status: 'pending', waiting_on: 'concurrency', attempt_count: 0 });
  expect(hanging.hook.received).toHaveLength(16);
});

it.concurrent('gives the tenth event at once to an endpoint that answers 500 to nine in ten', async () => {
  const isGood = ({ body }) => JSON.parse(body).data.n % 10 === 9;
  const { hook, publishMany } = await answering([
    (request, response) => response.writeHead(isGood(request) ? 204 : 500).end(),
  ]);
  await publishMany(300);
  await hook.until((received) => received.filter(isGood).length === 30, 5000);
});

it.concurrent('never has more in flight than max_concurrency, and drains the backlog once', async () => {
  let [open, most] = [0, 0];
  const slow = (_, response) => {
    most = Math.max(most, ++open);
    setTimeout(() => (open--, response.end()), 100);
  };
  const { hook, publishMany, backlogIs } = await answering([slow], { max_concurrency: 3 });
  await publishMany(120);
  await hook.requests(120);
  await backlogIs(0);
  expect([most, hook.received.length, idsOf(hook.received).size]).toEqual([3, 120, 120]);
});

it.concurrent('spends no attempts behind an open breaker, probes with untried events, and recovers', async () => {
  const { hook, publish, publishMany, delivery, backlogIs } = await answering([502]);
  await publishMany(100);
  await hook.requests(20);
  const late = await publish();
  await delivery(late, { waiting_on: 'breaker', attempt_count: 0 });
  const before = hook.received.length;
  const [first, second] = (await hook.requests(before + 2)).slice(before);
  expect(second.at - first.at).toBeGreaterThanOrEqual(1000);
  expect(second.headers['surehook-attempt']).toBe('1');

  const failures = hook.answerWith(204).received.length;
  expect(failures).toBeLessThan(45);
  await hook.until((received) => idsOf(received.slice(failures)).size === 101);
  await backlogIs(0);
});

it.concurrent("holds a paused endpoint's deliveries, and sends them when it is enabled", async () => {
  const { hook, path, publishMany, delivery } = await answering([204]);
  await api.ok('POST', `${path}/pause`);
  await delivery((await publishMany(5))[4], { waiting_on: 'paused' });
  expect(hook.received).toEqual([]);
  await api.ok('POST', `${path}/enable`);
  expect(idsOf(await hook.requests(5)).size).toBe(5);
});

it.concurrent('sends a retry to the new URL', async () => {
  const { hook, path, publish } = await answering([500]);
  const { id } = await publish();
  await hook.requests(1);
  const moved = receiver.at();
  await api.ok('PATCH', path, { url: moved.url });
  expect((await moved.requestFor(id)).headers['surehook-attempt']).toBe('2');
  expect(hook.received).toHaveLength(1);
});

it.concurrent("cancels a deleted endpoint's retry", async () => {
  const { endpoint, hook, path, publish } = await answering([500]);
  await publish();
  await hook.requests(1);
  await api.ok('DELETE', path);
  const folded =
    'SELECT d.status FROM surehook.deliveries d JOIN surehook.endpoints e USING (endpoint) WHERE e.id = $1';
  await eventually(async () => expect(await surehook.sql(folded, [endpoint.id])).toEqual([{ status: 'cancelled' }]));
  expect(hook.received).toHaveLength(1);
});

it('spreads the retries of 1,000 failures over the jitter window, none early', async () => {
  const failOnce = ({ headers }, response) => response.writeHead(headers['surehook-attempt'] === '1' ? 500 : 204).end();
  const { hook, publishMany } = await answering([failOnce], { max_concurrency: 100 });
  await publishMany(1000);
  const firstAt = new Map();
  const waits = [];
  for (const { headers, at } of await hook.requests(2000)) {
    if (firstAt.has(headers['webhook-id'])) waits.push(at - firstAt.get(headers['webhook-id']));
    else firstAt.set(headers['webhook-id'], at);
  }
  waits.sort((a, b) => a - b);
  expect(waits).toHaveLength(1000);
  expect(waits[0]).toBeGreaterThanOrEqual(3200);
  expect(waits[900] - waits[100]).toBeGreaterThan(800);
  expect(waits[999]).toBeLessThan(4800 + 4000);
});
