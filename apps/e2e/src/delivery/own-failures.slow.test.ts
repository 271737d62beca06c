import { freePort } from '#surehook/local';
import { eventually, listen, runCli, startReceiver, startSurehook } from '#surehook/testing';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { subscribe } from './subscriber';

const newKey = () => randomBytes(32).toString('base64');
const [known, unknown] = [newKey(), newKey()];

let surehook, receiver;
beforeAll(async () => {
  // If these failures counted as attempts, two of them would end the run and disable the endpoint.
  const env = { SUREHOOK_ENCRYPTION_KEYS: known, SUREHOOK_RETRY_SCHEDULE: '100ms', SUREHOOK_DISABLE_AFTER: '1ms' };
  const services = ['control', 'ingest relay history recovery scheduler', 'delivery'];
  [surehook, receiver] = await Promise.all([startSurehook({ env, services }), startReceiver()]);
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

const worker = () => surehook.service('delivery');

async function restart(service, env) {
  await service.terminate();
  Object.assign(service.env, env);
  service.spawn();
}

const isUnready = (cause) =>
  eventually(async () => {
    const response = await fetch(`${worker().url}/readyz`);
    expect([response.status, await response.text()]).toEqual([503, expect.stringContaining(cause)]);
  });

/** Publishes an event, and sees it parked with nothing held against its endpoint. */
async function parksAnEvent({ path, publish, delivery }) {
  const event = await publish();
  await delivery(event, { status: 'pending', waiting_on: 'operator', attempt_count: 0 });
  expect(await surehook.api.ok('GET', path)).toMatchObject({ status: 'enabled', health: { failure_streak: 0 } });
  return event;
}

const isSentOnce = ({ delivery }, event) => delivery(event, { status: 'succeeded', attempt_count: 1 });

describe('a worker that lacks the encryption key of an endpoint', () => {
  let other;
  beforeAll(async () => {
    other = await subscribe(surehook, receiver.at());
    await restart(surehook.service('control'), { SUREHOOK_ENCRYPTION_KEYS: `${unknown},${known}` });
    await surehook.service('control').ready();
  });

  async function stuck() {
    const subscriber = await subscribe(surehook, receiver.at());
    const event = await parksAnEvent(subscriber);
    await isUnready('no key in SUREHOOK_ENCRYPTION_KEYS');
    return { ...subscriber, event };
  }

  it('serves the others, and is ready again once that endpoint is deleted', async () => {
    const { path } = await stuck();
    await isSentOnce(other, await other.publish());
    await surehook.api.ok('DELETE', path);
    await worker().ready();
  });

  it('sends once the secrets are encrypted with a key that it has', async () => {
    const subscriber = await stuck();
    const env = { ...surehook.env, SUREHOOK_ENCRYPTION_KEYS: `${known},${unknown}` };
    expect(await runCli(['rotate-keys'], env)).toMatchObject({ code: 0 });
    await isSentOnce(subscriber, subscriber.event);
    await worker().ready();
  });

  it('sends once it is given the key, test events too', async () => {
    const subscriber = await stuck();
    const test = await surehook.api.ok('POST', `${subscriber.path}/test`, {});
    await subscriber.backlogIs(2);
    await restart(worker(), { SUREHOOK_ENCRYPTION_KEYS: `${known},${unknown}` });
    await Promise.all([subscriber.event, test].map((event) => isSentOnce(subscriber, event)));
    await worker().ready();
  });
});

it('spends no attempt while the worker is out of file descriptors', async () => {
  const fresh = await startReceiver();
  const urls = [fresh.url, `http://localhost:${fresh.port}/`];
  const subscribers = await Promise.all(urls.map((url) => subscribe(surehook, { url })));
  const prlimit = (...flags) => String(execFileSync('prlimit', [`--pid=${worker().pid}`, ...flags])).trim();
  const limit = prlimit('--nofile', '--output=SOFT', '--noheadings');

  // What is open goes on working. `/readyz` would need a new descriptor, so the log is the signal.
  prlimit('--nofile=3:');
  const events = await Promise.all(subscribers.map(({ publish }) => publish()));
  for (const { endpoint } of subscribers) {
    await eventually(() => new RegExp(`out of file descriptors.*${endpoint.id}`).test(worker().logs));
  }
  prlimit(`--nofile=${limit}:`);
  await Promise.all(subscribers.map((subscriber, at) => isSentOnce(subscriber, events[at])));
  await worker().ready();
  await fresh.close();
});

it('spends no attempt while the egress proxy is down, or refuses our credentials', async () => {
  const [port, subscriber] = await Promise.all([freePort(), subscribe(surehook, receiver.at())]);
  await restart(worker(), { SUREHOOK_EGRESS_PROXY: `http://127.0.0.1:${port}` });
  const event = await parksAnEvent(subscriber);
  await isUnready('the egress proxy cannot be reached: connection refused');

  let admits = false;
  const proxy = createServer().on('connect', (_request, client) => {
    if (!admits) return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(receiver.port, '127.0.0.1'), client, () => undefined);
  });
  await listen(proxy, port);
  await isUnready('the egress proxy refuses the credentials');
  admits = true;
  await isSentOnce(subscriber, event);
  await worker().ready();
  proxy.close();
});
