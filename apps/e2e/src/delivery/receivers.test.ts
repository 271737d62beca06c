import { freePort } from '#surehook/local';
import { eventually, listen, startReceiver, startSurehook } from '#surehook/testing';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { idsOf, subscribe } from './subscriber';

let surehook, receiver;
const servers = [];
beforeAll(async () => {
  const env = { SUREHOOK_RETRY_SCHEDULE: '1s,1s,1s', SUREHOOK_CLIENT_ERROR_ATTEMPTS: '2' };
  [surehook, receiver] = await Promise.all([startSurehook({ env }), startReceiver()]);
});
afterAll(() => Promise.all([surehook.stop(), receiver.close(), ...servers.map((server) => server.close())]));

const answering = (...answers) => subscribe(surehook, receiver.at().answerWith(...answers));

/** A server that writes its own bytes when a request has come. */
async function rawSubscriber(answer, fields = {}) {
  const server = createServer((socket) => socket.on('error', () => undefined).once('data', () => answer(socket)));
  servers.push(server);
  return subscribe(surehook, { url: `http://127.0.0.1:${await listen(server)}/` }, fields);
}

function drip(stream, text) {
  const timer = setInterval(() => stream.write(text), 100);
  return new Promise((resolve) => stream.once('close', resolve)).then(() => clearInterval(timer));
}

it.concurrent.each([200, 201, 202, 204, { status: 200, body: '{oops\0' }])('succeeds on %j', async (answer) => {
  const { hook, publish, delivery } = await answering(answer);
  const { attempts } = await delivery(await publish(), { status: 'succeeded' });
  expect(attempts).toMatchObject([{ number: 1, status_code: answer.status ?? answer, error: null, url: hook.url }]);
  expect(hook.received).toHaveLength(1);
});

it.concurrent.each([
  ['50 MB', (response) => once(response.end(Buffer.alloc(50e6, 'x')), 'close')],
  ['a body that drips for ever', (response) => drip(response, 'x')],
])('succeeds on a 200 with %s, keeps an excerpt and closes the socket', async (_, write) => {
  let closed;
  const { hook, publish, delivery } = await answering((_request, response) => (closed = write(response)));
  const { attempts } = await delivery(await publish(), { status: 'succeeded', attempt_count: 1 });
  expect(attempts[0].response_body).toMatch(/^x{1,4096}$/);
  await closed;
  await eventually(() => hook.received[0].raw.socket.destroyed, 10_000);
});

it.concurrent.each([
  ['a control character in a cookie', 'HTTP/1.1 200 OK\r\nset-cookie: p=a\x01b\r\ncontent-length: 2\r\n\r\nok', 'ok'],
  ['20 KB of headers', `HTTP/1.1 200 OK\r\nx: ${'x'.repeat(20_000)}\r\ncontent-length: 2\r\n\r\nok`, 'ok'],
  ['bare line feeds', 'HTTP/1.1 200 OK\ncontent-length: 2\n\nok', 'ok'],
  ['two lengths', 'HTTP/1.1 200 OK\r\ncontent-length: 2\r\ncontent-length: 3\r\n\r\nok', 'ok'],
  ['a space in a name', 'HTTP/1.1 200 OK\r\nx y: z\r\n\r\n', ''],
  ['headers that never end', 'HTTP/1.1 200 OK\r\nx: ', ''],
  ['odd interim answers', 'HTTP/1.1 100\r\n\r\nHTTP/1.1 103\r\nx: \x01\r\n\r\nHTTP/1.1 200\r\nx\r\n\r\n', ''],
])('succeeds on a 200 with %s, and closes the socket', async (_, answer, response_body) => {
  let closed;
  const { publish, delivery } = await rawSubscriber((socket) => {
    closed = new Promise((resolve) => socket.on('close', resolve).write(answer));
  });
  const { attempts } = await delivery(await publish(), { status: 'succeeded', attempt_count: 1 });
  expect(attempts).toMatchObject([{ status_code: 200, error: null, response_body }]);
  await closed;
});

it.concurrent('heeds the status and the Retry-After of an odd failure', async () => {
  const { publish, delivery } = await rawSubscriber((socket) =>
    socket.end('HTTP/1.1 503 Busy\r\nset-cookie: p=a\x01b\r\nretry-after: 3600\r\n\r\n'),
  );
  const { next_attempt_at } = await delivery(await publish(), { last_error: 'Answered 503 Service Unavailable' });
  expect(Date.parse(next_attempt_at) - Date.now()).toBeGreaterThan(3000_000);
});

it.concurrent('does not send again when a kept socket gives an odd answer', async () => {
  const { hook, publish, delivery } = await subscribe(surehook, await startOwnReceiver());
  hook.answerWith(204, (_request, response) => response.socket.end('HTTP/1.1 200 OK\r\nx: \x01\r\n\r\n'));
  await delivery(await publish(), { status: 'succeeded' });
  await delivery(await publish(), { status: 'succeeded', attempt_count: 1 });
  expect(hook.received).toHaveLength(2);
});

it.concurrent('times out at the deadline on a status line that drips for ever', async () => {
  const dripLine = (socket) => socket.write('HTTP/1.1 200 ', () => drip(socket, 'x'));
  const { publish, delivery } = await rawSubscriber(dripLine, { timeout: '1s' });
  const { attempts } = await delivery(await publish(), { last_error: 'Timeout: no answer within 1 s' });
  expect(attempts[0].duration_ms).toBeGreaterThanOrEqual(990);
  expect(attempts[0].duration_ms).toBeLessThan(4000);
});

it.concurrent.each([
  ['64 KiB and Connection: close', `connection: close\r\ncontent-length: 65536\r\n\r\n${'x'.repeat(65536)}`],
  ['a close that it did not announce', 'content-length: 0\r\n\r\n'],
])('delivers 200 events, with no failure, to a server that answers with %s', async (_, rest) => {
  const { endpoint, publishMany } = await rawSubscriber((socket) => socket.end(`HTTP/1.1 200 OK\r\n${rest}`));
  await publishMany(200);
  await eventually(async () => {
    const deliveries = await surehook.api.list('/v1/deliveries', { endpoint_id: endpoint.id, status: 'succeeded' });
    expect(deliveries.map(({ attempt_count }) => attempt_count)).toEqual(new Array(200).fill(1));
  });
});

it.concurrent('sends again at once when a kept socket is closed with no answer', async () => {
  const { hook, publish, delivery } = await subscribe(surehook, await startOwnReceiver());
  hook.answerWith(204, 'reset', 204);
  await hook.requestFor((await publish()).id);
  await delivery(await publish(), { status: 'succeeded', attempt_count: 1 });
  expect(hook.received).toHaveLength(3);
});

it.concurrent('passes over a 100 Continue that it did not ask for', async () => {
  const { publish, delivery } = await rawSubscriber((socket) =>
    socket.end('HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 204 No Content\r\n\r\n'),
  );
  await delivery(await publish(), { status: 'succeeded', attempt_count: 1 });
});

it.concurrent('fails an answer that is not HTTP', async () => {
  const { publish, delivery } = await rawSubscriber((socket) => socket.end('220 mail ESMTP\r\n'));
  await delivery(await publish(), { last_error: expect.stringMatching(/does not match the HTTP/) });
});

it.concurrent.each([301, 302, 303, 307, 308])('does not follow a %i, and logs where it led', async (status) => {
  const moved = receiver.at();
  const { publish, delivery } = await answering({ status, headers: { location: moved.url } }, 204);
  const { attempts } = await delivery(await publish(), { status: 'succeeded', attempt_count: 2 });
  expect(attempts[0]).toMatchObject({ status_code: status, error: expect.stringContaining(moved.url) });
  expect(moved.received).toEqual([]);
});

it.concurrent.each([
  [500, 'exhausted', 4],
  [404, 'client_error', 2],
  [410, 'endpoint_disabled', 1],
])('ends a run of %i answers as %s after %i', async (status, reason, attempt_count) => {
  const { hook, publish, delivery } = await answering(status);
  await delivery(await publish(), { status: 'dead', reason, attempt_count, next_attempt_at: null });
  expect(hook.received).toHaveLength(attempt_count);
});

describe.each([429, 503])('after a %i', (status) => {
  const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toUTCString();
  const slowDown = (header) => (_, response) => response.writeHead(status, { 'retry-after': header() }).end();

  it.concurrent.each([
    ['seconds', () => '3', 3000],
    ['a date', () => inSeconds(4), 3000],
    ['a past date', () => inSeconds(-60), 1600],
    ['-1', () => '-1', 1600],
    ['a word', () => 'later', 1600],
  ])('with %s as Retry-After, is never early', async (_, header, leastMs) => {
    const { hook, publish } = await answering(slowDown(header), 204);
    await publish();
    const [first, second] = await hook.requests(2);
    expect(second.at - first.at).toBeGreaterThanOrEqual(leastMs);
  });

  it.concurrent('caps Retry-After at 8 hours, and holds the whole endpoint', async () => {
    const { hook, publish, delivery } = await answering(slowDown(() => '99999999999'));
    const { next_attempt_at } = await delivery(await publish(), { attempt_count: 1 });
    expect((Date.parse(next_attempt_at) - hook.received[0].at) / 3600_000).toBeCloseTo(8, 2);
    await delivery(await publish(), { waiting_on: 'retry_after', attempt_count: 0 });
  });
});

it.concurrent('names the cause while nothing listens, and then delivers', async () => {
  const port = await freePort();
  const { publish, delivery } = await subscribe(surehook, { url: `http://127.0.0.1:${port}/` });
  const event = await publish();
  await delivery(event, { last_error: 'Connection failed: connection refused' });
  const late = await startOwnReceiver(port);
  expect(idsOf(await late.requests(1))).toEqual(new Set([event.id]));
});

async function startOwnReceiver(port = undefined) {
  const own = await startReceiver({ port });
  servers.push(own);
  return own;
}
