import { standardSignature } from '#surehook/domain';
import { createDatabase, listen } from '#surehook/testing';
import express from 'express';
import fastify from 'fastify';
import { createServer } from 'node:http';
import { expressHandler, fastifyHandler, fetchHandler } from './handlers';
import { Inbox } from './inbox';

const secret = 'whsec_c2VjcmV0IG9mIHRoZSB0ZXN0';
const envelope = (id, data) => `{"id":"${id}","type":"invoice.paid","sequence":1,"data":${data}}`;
const closers = [];
let database, inbox;

beforeAll(async () => {
  database = await createDatabase();
  inbox = new Inbox(database.pool);
  await inbox.migrate();
});

afterAll(async () => {
  for (const close of closers) await close();
  await database.drop();
});

function signed(body, key = secret, id = JSON.parse(body)?.id ?? 'evt') {
  const timestamp = Math.floor(Date.now() / 1000);
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(timestamp),
    'webhook-signature': standardSignature([key], { id, timestamp, body: Buffer.from(body) }),
  };
  return { method: 'POST', headers, body };
}

async function serve(app) {
  const server = createServer(app);
  closers.push(() => server.close().closeAllConnections());
  const port = await listen(server);
  return (request) => fetch(`http://127.0.0.1:${port}/hooks`, request);
}

const frameworks = {
  express: (options) => serve(express().post('/hooks', expressHandler(options)).use(express.json())),
  async fastify(options) {
    const app = fastify().register(fastifyHandler({ ...options, path: '/hooks' }));
    await app.ready();
    return serve(app.routing);
  },
  fetch: (options) => (request) =>
    fetchHandler(options)(new Request('http://127.0.0.1/hooks', request)).catch(() => ({ status: 500 })),
};

const stored = async (id) =>
  (await database.sql('SELECT body FROM surehook_inbox WHERE id = $1', [id])).map((row) => row.body);

describe.each(Object.entries(frameworks))('the %s handler', (name, mount) => {
  let post;
  beforeAll(async () => void (post = await mount({ secret, inbox })));

  it('stores the exact body once, however often it comes', async () => {
    const body = envelope(name, '{"n":9007199254740993, "p":1.10,"s":"a\\u0000é","__proto__":1}');
    const answers = await Promise.all([1, 2, 3].map(() => post(signed(body))));
    expect(answers.map(({ status }) => status)).toEqual([204, 204, 204]);
    expect(await stored(name)).toEqual([body]);
  });

  it('stores each member of batches that overlap once, and none of a batch of raw payloads', async () => {
    const [a, b, c] = ['a', 'b', 'c'].map((id) => envelope(name + id, '{"n":9007199254740993, "s":"}\\"{"}'));
    const batch = async (...members) => (await post(signed(`{"events":[${members}]}`, secret, 'batch'))).status;
    expect([await batch(a, b, a), await batch(b, c), await batch(envelope('mixed', 1), '7')]).toEqual([204, 204, 400]);
    const bodies = await Promise.all([`${name}a`, `${name}b`, `${name}c`, 'mixed'].map(stored));
    expect(bodies).toEqual([[a], [b], [c], []]);
  });

  it('answers 401 with the cause, and stores nothing, unless the signature is right', async () => {
    const forged = await post(signed(envelope('forged', 1), 'another secret'));
    expect([forged.status, await forged.text()]).toEqual([401, 'No signature matches this body and secret']);
    expect((await post({ method: 'POST' })).status).toBe(401);
    expect(await stored('forged')).toEqual([]);
  });

  it('takes the largest event, and refuses more', async () => {
    const ofSize = (bytes) => post(signed(envelope(`${name}_large`, `"${'x'.repeat(bytes - 2)}"`)));
    expect((await ofSize(1 << 20)).status).toBe(204);
    expect((await ofSize(3 << 20)).status).toBe(413);
  });

  it.each(['{"id":"inv_1","type":"invoice","sequence":3}', 'null'])(
    'names the cure for the raw payload %s',
    async (body) => {
      const answer = await post(signed(body, secret, 'evt'));
      expect([answer.status, await answer.text()]).toEqual([400, expect.stringContaining('payload to full or thin')]);
    },
  );

  it('fails, so that the sender retries, when the event cannot be stored', async () => {
    const broken = await mount({ secret, inbox: new Inbox(database.pool, { table: 'absent' }) });
    expect((await broken(signed(envelope('lost', 1)))).status).toBe(500);
  });
});

it('works behind express.raw(), and says what is wrong behind express.json()', async () => {
  const behind = (parser) => serve(express().use(parser).post('/hooks', expressHandler({ secret, inbox })));
  const [raw, json] = [await behind(express.raw({ type: '*/*' })), await behind(express.json())];
  expect((await raw(signed(envelope('raw', 1)))).status).toBe(204);
  const answer = await json(signed(envelope('json', 1)));
  expect([answer.status, await answer.text()]).toEqual([500, expect.stringContaining('above express.json()')]);
});

it("leaves Fastify's other routes their JSON parser", async () => {
  const app = fastify().register(fastifyHandler({ secret, inbox, path: '/hooks' }));
  app.post('/other', async ({ body }) => body.name);
  expect((await app.inject({ method: 'POST', url: '/other', body: { name: 'parsed' } })).body).toBe('parsed');
});

it("says so when a Request's body was read already", async () => {
  const request = new Request('http://127.0.0.1/hooks', signed(envelope('read', 1)));
  await request.json();
  await expect(fetchHandler({ secret, inbox })(request)).rejects.toMatchObject({ code: 'parsed_body' });
});
