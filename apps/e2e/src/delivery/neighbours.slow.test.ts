import { setTimeout as delay } from 'node:timers/promises';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { subscribe } from './subscriber';

// The promised second is judged by the benchmark. Here a wait is measured by how far the noisy tenant's work moves on
// meanwhile, which does not depend on the machine's speed.

const LARGE = { text: 'x'.repeat(640 * 1024) };

let surehook, receiver, quiet;
beforeEach(async () => {
  // One partition, so that the quiet tenant's jobs stand behind all the others.
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: { SUREHOOK_KAFKA_PARTITIONS: '1', SUREHOOK_SHUTDOWN_GRACE: '100ms' } }),
    startReceiver(),
  ]);
  quiet = await subscribe(surehook, receiver.at());
  await serveQuiet();
});
afterEach(() => Promise.all([surehook.stop(), receiver.close()]));

/** A new tenant with that many endpoints, which all point at `hook`. */
async function tenantOf(hook, endpoints) {
  const fields = { tenant_id: uniqueName(), timeout: '5m' };
  return Promise.all(Array.from({ length: endpoints }, () => subscribe(surehook, hook, fields)));
}

/** It fails if the event waits for a hanging request, since those outlast this wait by minutes. */
async function serveQuiet(data = {}) {
  await quiet.hook.requestFor((await quiet.publish({ data })).id);
}

/** Serves the quiet tenant over and over until `progress` reaches `goal`. Gives the most that it moved in one wait. */
async function longestWait(progress, goal) {
  let longest = 0;
  for (let before; (before = await progress()) < goal; await delay(100)) {
    await serveQuiet();
    longest = Math.max(longest, (await progress()) - before);
  }
  return longest;
}

async function waitingFor(resource) {
  const { text } = await surehook.api.get('/metrics');
  return Number(new RegExp(`^surehook_endpoints_waiting{.*resource="${resource}".*} (\\d+)`, 'm').exec(text)?.[1]);
}

it('serves a neighbour beside large events and large tests that hang, and then beside 2,100 endpoints', async () => {
  const hanging = receiver.at().answerWith('hang');
  const [[large], tested] = [await tenantOf(hanging, 100), await tenantOf(hanging, 20)];
  await large.publish({ data: LARGE });
  await eventually(async () => (await waitingFor('memory')) > 0);
  for (const { path } of tested) {
    for (let test = 0; test < 4; test++) await surehook.api.ok('POST', `${path}/test`, { type: 'a.b', data: LARGE });
  }
  await serveQuiet();
  await serveQuiet(LARGE);

  const tenants = [];
  while (tenants.length < 21) tenants.push((await tenantOf(hanging, 100))[0]);
  await Promise.all(tenants.map(({ publish }) => publish()));
  await eventually(async () => hanging.received.length >= 1500 && (await waitingFor('sockets')) > 0);
  await serveQuiet();
  await serveQuiet(LARGE);
}, 240_000);

it('serves a neighbour during a batch of 1,000 events to 100 endpoints that hang, and parks it all', async () => {
  const [noisy] = await tenantOf(receiver.at().answerWith('hang'), 100);
  await noisy.publishMany(1000);
  const count = 'SELECT coalesce(sum(backlog), 0)::int AS parked FROM surehook_delivery.holds';
  const parked = async () => (await surehook.sql(count))[0].parked;
  expect(await longestWait(parked, 100_000)).toBeLessThan(30_000);
}, 240_000);

it('serves a neighbour during a batch of 300 events to 100 endpoints, and during its replay', async () => {
  const hook = receiver.at();
  const endpoints = await tenantOf(hook, 100);
  await endpoints[0].publishMany(300);
  const sent = () => hook.received.length;
  expect(await longestWait(sent, 30_000)).toBeLessThan(10_000);

  const replay = ({ endpoint }) => surehook.api.ok('POST', '/v1/replays', { endpoint_id: endpoint.id, include: 'all' });
  const [longest] = await Promise.all([longestWait(sent, 60_000), ...endpoints.map(replay)]);
  expect(longest).toBeLessThan(10_000);
  await eventually(async () => expect(await surehook.api.list('/v1/replays', { status: 'running' })).toEqual([]));
  expect(hook.received).toHaveLength(60_000);
}, 240_000);
