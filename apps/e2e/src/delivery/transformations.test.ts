import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { subscribe } from './subscriber';

let surehook, api, receiver;
beforeAll(async () => {
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '100ms' } }),
    startReceiver(),
  ]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

const handling = (code) => `function handler(webhook) {\n${code};\nreturn webhook; }`;
const subscriber = (code, fields = {}) =>
  subscribe(surehook, receiver.at(), { transformation: handling(code), ...fields });
const bodyOf = (delivery, attempt) => api.ok('GET', `/v1/deliveries/${delivery.id}/body?attempt=${attempt}`);

it.concurrent('signs the result, repeats it on a retry, and shows it after the code has changed', async () => {
  const { endpoint, hook, path, publish, delivery } = await subscriber(
    `webhook.payload = { at: Date.now(), draw: Math.random(), saw: webhook.headers, ...webhook.payload.data };
     Object.assign(webhook.headers, { 'x-mine': '1', 'Webhook-Signature': 'v1,x', 'surehook-signature': 'x' });
     webhook.method = 'PUT'; webhook.url += '?to=me'`,
    { headers: { 'x-key': 'confidential' } },
  );
  hook.answerWith(500, 204);
  const event = await publish();
  const [first, second] = await hook.requests(2);
  expect(second.body).toEqual(first.body);
  expect(new Webhook(endpoint.secret).verify(second.body, second.headers)).toMatchObject({ amount: 1200 });
  expect(second).toMatchObject({ method: 'PUT', headers: { 'x-mine': '1', 'x-key': 'confidential' } });
  expect(second.headers['surehook-signature']).toMatch(/^t=\d+,v1=/);
  expect(String(second.body)).not.toContain('confidential');

  const made = await delivery(event, { status: 'succeeded' });
  expect(made.attempts[1]).toMatchObject({ url: `${hook.url}?to=me`, shaping: { transformation: 1 } });
  await api.ok('PATCH', path, { transformation: null });
  await api.ok('POST', `/v1/deliveries/${made.id}/replay`);
  const plain = (await hook.requests(3))[2];
  await delivery(event, { attempt_count: 3 });
  expect(await bodyOf(made, 1)).toMatchObject({ body: String(first.body), request: { method: 'PUT' } });
  expect(await bodyOf(made, 3)).toMatchObject({ body: String(plain.body), request: null });
  expect(JSON.parse(plain.body).id).toBe(event.id);
});

it.concurrent.each([
  ['throw new Error("no\\0 way")', /^The transformation failed: Error: no/],
  ['webhook.url = "http://127.0.0.2:1/"', /must stay within/],
])('makes a dead letter of %s, which replays once the code is mended', async (code, error) => {
  const { hook, path, publish, delivery } = await subscriber(code);
  const dead = await delivery(await publish(), { status: 'dead' });
  expect(dead.attempts).toMatchObject(Array(2).fill({ status_code: null, error: expect.stringMatching(error) }));
  expect(hook.received).toEqual([]);

  const mended = 'webhook.payload = "a=1"; webhook.headers["Content-Type"] = "application/x-www-form-urlencoded"';
  await api.ok('PATCH', path, { transformation: handling(mended) });
  await api.ok('POST', `/v1/deliveries/${dead.id}/replay`);
  const [{ body, headers }] = await hook.requests(1);
  expect([String(body), headers['content-type']]).toEqual(['a=1', 'application/x-www-form-urlencoded']);
  expect(await bodyOf(dead, 1)).toMatchObject({ body: '', error: expect.any(String) });
});

it.concurrent('ends a delivery as cancelled, and tells the sender of a test so', async () => {
  const { hook, path, publish, delivery } = await subscriber('webhook.cancel = true');
  expect((await delivery(await publish(), { status: 'cancelled' })).attempts).toEqual([]);
  const { attempts } = await delivery(await api.ok('POST', `${path}/test`), { status: 'dead' });
  expect(attempts[0].error).toMatch(/cancelled this test event/);
  expect(hook.received).toEqual([]);
});

it.concurrent('keeps the order past a cancellation and a throw, and what was thrown out of the logs', async () => {
  const { endpoint, hook, publishMany, delivery } = await subscriber(
    `const { n } = webhook.payload.data;
     if (n === 1) throw new Error('about-a-person');
     webhook.cancel = n === 0; webhook.payload = n`,
    { ordering: 'endpoint' },
  );
  const events = await publishMany(4);
  const requests = await hook.requests(2);
  expect(requests.map(({ body }) => String(body))).toEqual(['2', '3']);
  await delivery(events[0], { status: 'cancelled' });
  const dead = await delivery(events[1], { status: 'dead', last_error: expect.stringContaining('about-a-person') });
  const next = await delivery(events[2], { status: 'succeeded' });
  expect(Date.parse(next.last_attempt_at)).toBeGreaterThanOrEqual(Date.parse(dead.last_attempt_at));

  const isFailure = (line) => line.includes(endpoint.id) && line.includes('an attempt failed');
  await eventually(() => surehook.logs.split('\n').some(isFailure));
  expect(surehook.logs).not.toContain('about-a-person');
});

it.concurrent('previews the saved code or another, and sends nothing', async () => {
  const { hook, path } = await subscriber('webhook.payload = "saved"; webhook.headers.a = "b"');
  const preview = (more) => api.ok('POST', `${path}/preview`, { type: 't', data: 1, ...more });
  expect(await preview({})).toMatchObject({ body: 'saved', headers: { a: 'b' }, error: null });
  expect(await preview({ transformation: handling('webhook.payload = webhook.url') })).toMatchObject({
    body: hook.url,
  });
  expect(await preview({ transformation: 'let 1' })).toMatchObject({
    body: null,
    error: expect.stringMatching(/line 1/),
  });
  expect(JSON.parse((await preview({ transformation: null })).body)).toMatchObject({ type: 't', data: 1 });
  expect(hook.received).toEqual([]);
});

it.concurrent('refuses a syntax error with its line, and takes a file from the command line', async () => {
  const { endpoint, path } = await subscriber('');
  expect((await api.patch(path, { transformation: handling('\nlet 1') })).body.errors).toEqual([
    { path: 'transformation', message: expect.stringMatching(/^SyntaxError.*line 3/) },
  ]);

  const dir = mkdtempSync(join(tmpdir(), 'surehook-transformation-'));
  const source = handling('webhook.payload = 1').replaceAll('\n', '\r\n');
  writeFileSync(join(dir, 'code.js'), `\ufeff${source}`);
  const update = async (...flags) =>
    JSON.parse((await surehook.cli('endpoints', 'update', endpoint.id, '--json', ...flags)).stdout).transformation;
  expect(await update('--transformation', join(dir, 'code.js'))).toBe(source);
  expect(await update('--description', 'kept')).toBe(source);
  expect(await update('--no-transformation')).toBeNull();
  rmSync(dir, { recursive: true });
});

it("delivers a tenant's transformed event while twenty others' endless code is still being tried", async () => {
  const quiet = await subscriber('webhook.payload = "quick"');
  const endless = await Promise.all(Array.from({ length: 20 }, () => subscriber('for (;;);')));
  await Promise.all(endless.map(({ publish }) => publish()));
  const failed = async () =>
    (await api.list('/v1/endpoints')).filter(({ health }) => /1000 ms/.test(health.last_error)).length;
  await eventually(async () => (await failed()) > 0);

  await quiet.publish();
  expect(String((await quiet.hook.requests(1))[0].body)).toBe('quick');
  expect(await failed()).toBeLessThan(10);
});
