import { PassThrough } from 'node:stream';
import { BrokerConnections } from './broker-connections';

let sockets, connections;
beforeEach(() => {
  jest.useFakeTimers({ doNotFake: ['nextTick'] });
  sockets = [];
  const dial = async () => sockets[sockets.push(new PassThrough()) - 1];
  connections = new BrokerConnections({ dial }, 8);
});
afterEach(() => jest.useRealTimers());

const endpoint = (id, tenant_id = 'acme', credentials = 'a:b') => ({
  id,
  tenant_id,
  url: 'amqp://x',
  secrets: { credentials },
});
const send = (target, work = async () => 'sent', timeoutMs = 1000) =>
  connections.attempt(target, timeoutMs, (use) => use('amqp://x:1', () => ({}), work));
const open = () => sockets.filter(({ destroyed }) => !destroyed).length;

it("shares a connection among an endpoint's attempts, and with no other endpoint or login", async () => {
  await Promise.all([send(endpoint('a')), send(endpoint('a'))]);
  await send(endpoint('a'));
  expect(sockets).toHaveLength(1);
  await Promise.all([send(endpoint('b')), send(endpoint('a', 'acme', 'a:c'))]);
  expect(sockets).toHaveLength(3);
});

it('closes a connection 30 s after its last use, and not while it is busy', async () => {
  await send(endpoint('a'));
  const slow = send(endpoint('a'), () => new Promise((resolve) => setTimeout(resolve, 40_000)), 60_000);
  await jest.advanceTimersByTimeAsync(69_000);
  await slow;
  expect(open()).toBe(1);
  await jest.advanceTimersByTimeAsync(1000);
  expect(open()).toBe(0);
});

it('keeps a quarter of the idle connections for one tenant at most, and bounds them all', async () => {
  await send(endpoint('quiet', 'quiet'));
  for (let n = 0; n < 20; n++) await send(endpoint(`many-${n}`));
  expect([open(), sockets[0].destroyed]).toEqual([3, false]);
  for (let n = 0; n < 20; n++) await send(endpoint(`one-${n}`, `tenant-${n}`));
  expect(open()).toBe(8);
});

it('closes the connection at a deadline, fails all who wait on it, and opens another', async () => {
  const never = () => new Promise(() => undefined);
  const failures = Promise.allSettled([send(endpoint('a'), never), send(endpoint('a'), never, 5000)]);
  await jest.advanceTimersByTimeAsync(1000);
  expect((await failures).map(({ reason }) => reason.cause)).toEqual(['timeout', 'timeout']);
  expect([open(), await send(endpoint('a')), open()]).toEqual([0, 'sent', 1]);
});
