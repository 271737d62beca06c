import { once } from 'node:events';
import { connect } from 'node:net';
import {
  api,
  endpoint,
  event,
  MIB,
  numbered,
  pairs,
  repeated,
  surehook,
  useLimitsInstall,
  withData,
} from './limits-install';

useLimitsInstall();

// What is limited, its route, a body of any size, the limit, a size far over it, and the refusal.
it.each([
  ['data', 'events', (n) => withData(`"${'x'.repeat(n - 2)}"`), MIB, 15 * MIB, /at most 1 MiB/],
  ['nesting', 'events', (n) => withData('['.repeat(n) + ']'.repeat(n)), 100, 500_000, /100 levels/],
  ['a request', 'events', (n) => withData(1).padEnd(n), 16 * MIB, 200 * MIB, /at most 16 MiB/],
  ['a batch', 'events/batch', (n) => `{"events":${repeated(withData(1), n)}}`, 1000, 300_000, /1,000 events/],
  ['id', 'events', (n) => event({ id: 'i'.repeat(n) }), 128, 15 * MIB, /^id: .*128/],
  ...['tenant_id', 'type', 'api_version', 'subject'].map((field) => [
    field,
    'events',
    (n) => event({ [field]: 'é'.repeat(n) }),
    255,
    7 * MIB,
    new RegExp(`^${field}: .*255`),
  ]),
  ['an endpoint', 'endpoints', (n) => JSON.stringify(endpoint({})).padEnd(n), MIB / 2, 16 * MIB, /at most 0.5 MiB/],
  ['event_types', 'endpoints', (n) => endpoint({ event_types: numbered(n, String) }), 1000, 60_000, /1000/],
  ['headers', 'endpoints', (n) => endpoint({ headers: pairs(n) }), 20, 30_000, /20 headers/],
  ['notify_emails', 'endpoints', (n) => endpoint({ notify_emails: numbered(n, (i) => `a${i}@b`) }), 10, 40_000, /10/],
  ['description', 'endpoints', (n) => endpoint({ description: 'd'.repeat(n) }), 2000, 500_000, /2,?000/],
])('takes %s at its limit, and refuses it just over and far over', async (_, route, body, limit, far, refusal) => {
  await api.ok('POST', `/v1/${route}`, body(limit));
  for (const size of [limit + 1, far]) {
    const answer = await api.post(`/v1/${route}`, body(size));
    expect([400, 413]).toContain(answer.status);
    expect(answer.body.detail).toMatch(refusal);
    expect(answer.text.length).toBeLessThan(5000);
  }
});

it('names only the first faults of a request that is full of them', async () => {
  const headers = Object.fromEntries(numbered(50_000, (n) => [n, 1]));
  const { status, body } = await api.post('/v1/endpoints', endpoint({ headers }));
  expect([status, body.errors.length]).toEqual([400, 20]);
});

/** Starts a publish whose body never ends, and gives the status of its answer. */
async function statusOfUnfinished(headers, start) {
  const socket = connect(new URL(api.url).port, '127.0.0.1');
  socket.write(`POST /v1/events HTTP/1.1\r\nhost: x\r\n${headers.join('\r\n')}\r\n\r\n${start}`);
  const [answer] = await once(socket, 'data');
  socket.destroy();
  return Number(answer.toString().split(' ')[1]);
}

it('refuses without waiting for the body: a wrong key, a length too large, and chunks past the limit', async () => {
  const key = `authorization: Bearer ${surehook.adminKey}`;
  expect(await statusOfUnfinished(['authorization: Bearer wrong', 'content-length: 1000'], '')).toBe(401);
  expect(await statusOfUnfinished([key, `content-length: ${2 ** 40}`], '')).toBe(413);
  expect(await statusOfUnfinished([key, 'transfer-encoding: chunked'], `fffffff\r\n${' '.repeat(17 * MIB)}`)).toBe(413);
});

it('takes a publish of 70 KB while stalled uploads hold all the room for large bodies', async () => {
  const head = `POST /v1/events HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${surehook.adminKey}\r\ncontent-length: ${3 * MIB}\r\n\r\n`;
  const sockets = numbered(33, () => connect(new URL(api.url).port, '127.0.0.1'));
  try {
    for (const socket of sockets) socket.write(head + ' '.repeat(2 * MIB));
    // Only 32 fit, so an answer shows that the room has run out.
    expect(String(await Promise.race(sockets.map((socket) => once(socket, 'data'))))).toContain(' 503 ');
    for (let n = 0; n < 20; n++) await api.publish(event({ data: 'x'.repeat(70_000) }));
  } finally {
    for (const socket of sockets) socket.destroy();
  }
});

it('refuses data that its schema cannot be checked against in time, and goes on serving', async () => {
  const [schema, slow] = [{ type: 'string', pattern: '^(\\w+\\s?)*$' }, `${'a'.repeat(58)}!`];
  const withExample = await api.put('/v1/event-types/words', { schema, example: slow });
  expect(withExample.body.detail).toMatch(/^example: took too long/);
  await api.ok('PUT', '/v1/event-types/words', { schema, enforce: true });

  const publish = (tenant_id, data) => api.post('/v1/events', { tenant_id, type: 'words', data });
  const answers = await Promise.all(numbered(40, (n) => (n % 2 ? publish('bad', slow) : publish(`good${n}`, 'a b'))));
  expect(answers.map(({ status, body }) => body.code ?? status)).toEqual(
    numbered(40, (n) => (n % 2 ? 'schema_timeout' : 202)),
  );
  const events = numbered(1000, (n) => event({ type: 'words', data: n < 700 ? 'a b' : n }));
  expect((await api.post('/v1/events/batch', { events })).body.detail).toBe('events.700.data: must be string');
});
