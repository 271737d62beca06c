import { Child, freePort, PACKAGE_ROOT } from '#surehook/local';
import { startReceiver } from '#surehook/testing';
import fc from 'fast-check';
import { inspect } from 'node:util';
import { rawJson } from '../sending/outgoing-event';
import { readEventPage } from './event-page';
import { Surehook } from './surehook';

const json = (body) => ({ status: 200, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
const problem = (status, code, headers) => ({
  status,
  headers: { 'content-type': 'application/problem+json', ...headers },
  body: JSON.stringify({ code, detail: `It is ${code}` }),
});

async function withServer(answers, use, options) {
  const server = await startReceiver();
  server.answerWith(...answers);
  try {
    await use(new Surehook({ url: new URL(server.url).origin, key: 'the key', ...options }), server.received);
  } finally {
    await server.close();
  }
}

it('has types that are current', async () => {
  const check = new Child(process.execPath, ['tools/generate/api-types.js', '--check'], { cwd: PACKAGE_ROOT });
  expect([await check.exited, check.output]).toEqual([0, '']);
});

it('repeats a publish with the same id and bytes, no sooner than Retry-After', () =>
  withServer(
    ['reset', problem(503, 'overloaded', { 'retry-after': '1' }), json({ sequence: 1 })],
    async (client, seen) => {
      const data = '{"n": 9007199254740993}';
      expect(await client.publish({ tenant_id: 'acme', type: 't', data: rawJson(data) })).toEqual({ sequence: 1 });
      const bodies = seen.map(({ body }) => body.toString());
      expect(bodies).toEqual([bodies[0], bodies[0], bodies[0]]);
      expect(bodies[0]).toBe(`{"id":"${JSON.parse(bodies[0]).id}","tenant_id":"acme","type":"t","data":${data}}`);
      expect(seen[2].at - seen[1].at).toBeGreaterThan(990);
    },
  ));

it("repeats an endpoint's creation under one key, the caller's if given", () =>
  withServer([502, json({})], async (client, seen) => {
    await client.post('/v1/endpoints', { body: {} });
    await client.post('/v1/endpoints', { body: {}, headers: { 'Idempotency-Key': 'mine' } });
    const keys = seen.map(({ headers }) => headers['idempotency-key']);
    expect(keys).toEqual([expect.stringMatching(/.{36}/), keys[0], 'mine']);
  }));

it.each(['reset', 'hang', problem(503, 'unavailable')])('repeats a rotation under its first key (%#)', (answer) =>
  withServer(
    [answer, json({})],
    async (client, seen) => {
      const rotate = () => client.post('/v1/endpoints/{id}/rotate-secret', { path: { id: 'a' } });
      await rotate();
      await rotate();
      const [first, retry, next] = seen.map(({ headers }) => headers['idempotency-key']);
      expect([retry, next]).toEqual([first, expect.stringMatching(/.{36}/)]);
      expect(next).not.toBe(first);
    },
    { timeoutMs: 2000 },
  ),
);

it('gives an event no key beside its own id, which the API would refuse', () =>
  withServer([json({})], async (client, seen) => {
    await client.post('/v1/events', { body: { id: 'mine' } });
    await client.post('/v1/events', { body: {} });
    expect(seen.map(({ headers }) => headers['idempotency-key'])).toEqual([undefined, expect.stringMatching(/^evt_/)]);
  }));

it('repeats no refusal, follows no redirect, and takes no web page for an answer', () =>
  withServer(
    [problem(404, 'not_found'), { status: 302, headers: { location: '/login' } }, { status: 200, body: '<html>' }],
    async (client, seen) => {
      await expect(client.event('a')).rejects.toMatchObject({ status: 404, code: 'not_found' });
      await expect(client.event('a')).rejects.toMatchObject({ status: 302, code: 'unexpected_answer' });
      await expect(client.event('a')).rejects.toMatchObject({ status: 200, code: 'unexpected_answer' });
      expect(seen).toHaveLength(3);
    },
  ));

it('names the cause when nothing listens, and keeps its key out of logs', async () => {
  const client = new Surehook({ url: `http://127.0.0.1:${await freePort()}`, key: 'the key', retries: 1 });
  await expect(client.get('/v1/tenants')).rejects.toThrow(/Cannot reach Surehook at .*ECONNREFUSED/);
  expect(inspect(client, { depth: null })).not.toContain('the key');
});

it('keeps an id inside its segment of the path', () =>
  withServer([204], async (client, seen) => {
    await client.delete('/v1/tenants/{id}', { path: { id: 'a/b?c' } });
    await expect(client.delete('/v1/tenants/{id}', { path: { id: '..' } })).rejects.toThrow(/cannot be the id/);
    expect(seen.map(({ target }) => target)).toEqual(['/v1/tenants/a%2Fb%3Fc']);
  }));

it('lists through every page with the same filters', () =>
  withServer(
    [json({ data: [1, 2], has_more: true, next_cursor: 'c' }), json({ data: [3], has_more: false })],
    async (client, seen) => {
      const items = [];
      for await (const item of client.list('/v1/deliveries', { query: { type: 'a b', since: undefined } }))
        items.push(item);
      expect(items).toEqual([1, 2, 3]);
      expect(seen.map(({ target }) => target)).toEqual(['/v1/deliveries?type=a+b', '/v1/deliveries?type=a+b&cursor=c']);
    },
  ));

it("cuts each event's own text out of a page", () => {
  const tricky = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', ',', '\u2028', '😀') });
  const cut = fc.property(fc.array(fc.jsonValue({ stringUnit: tricky })), fc.nat(2), (values, indent) => {
    const bodies = values.map((data, id) => `{"id":${id},"data":${JSON.stringify(data, null, indent)}}`);
    const { events } = readEventPage(`{"data":[${bodies.join(',')}],"has_more":false,"next_cursor":"c"}`);
    expect(events).toEqual(bodies.map((raw) => ({ ...JSON.parse(raw), raw })));
  });
  fc.assert(cut, { seed: 1 });
});
