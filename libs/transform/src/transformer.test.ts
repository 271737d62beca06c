import { PACKAGE_ROOT } from '#surehook/local';

// Its threads run compiled code.
const { Transformer } = jest.requireActual(`${PACKAGE_ROOT}/dist/libs/transform/src/transformer`);

const transformer = new Transformer();
afterAll(() => transformer.close());

const BODY = '{"amount": 9007199254740993, "name":"é\\u0000"}';
const webhook = { body: BODY, eventType: 'paid', headers: { a: 'b' }, method: 'POST', url: 'https://example.com/' };
const run = (source, more = {}, tenant = 'acme') =>
  transformer.run(tenant, tenant + source, { source, webhook, nowMs: 1_800_000_000_000, seed: 'evt_1', ...more });
const handling = (code) => `function handler(webhook) {\n${code};\nreturn webhook; }`;
const bodyOf = async (code, more?) => {
  const result = await run(handling(code), more);
  return result.webhook?.body ?? result.error;
};

it.each([
  ['console.log(webhook)', BODY],
  ['webhook.payload = { text: webhook.eventType + webhook.payload.name }', '{"text":"paidé\\u0000"}'],
  ['webhook.payload = "a=1\\n\\0"', 'a=1\n\0'],
  ['webhook.body = webhook.body.slice(11, 27)', '9007199254740993'],
  ['webhook.payload = [Date.now(), new Date().getHours()]', '[1800000000000,8]'],
  [
    'webhook.payload = [typeof require, typeof process, typeof fetch, typeof std].join()',
    Array(4).fill('undefined').join(),
  ],
  ['throw new Error("no")', 'Error: no (line 2)'],
  ['throw { a: 1 }', '{"a":1}'],
  ['return', 'TypeError: handler must return the webhook'],
  ['webhook.headers.a = {}', 'webhook.headers.a must be text'],
  ['webhook.payload = "é".repeat(2 ** 20 + 1)', 'the result is larger than 2 MiB'],
])('makes of %s the body or error %j', async (code, expected) => expect(await bodyOf(code)).toBe(expected));

it('passes on the headers, method and URL, or nothing for a cancelled webhook', async () => {
  expect(await run(handling('webhook.headers.n = 1; webhook.method = "PUT"; webhook.url += "x"'))).toEqual({
    webhook: { body: BODY, headers: { a: 'b', n: '1' }, method: 'PUT', url: 'https://example.com/x' },
  });
  expect(await run(handling('webhook.cancel = true'))).toEqual({});
});

it('carries nothing from one run to the next, and repeats itself for the same event alone', async () => {
  const code = `globalThis.runs = (globalThis.runs ?? 0) + 1; Object.prototype.seen = [({}).seen, 'x'.repeat(2 ** 20)];
    webhook.payload = [runs, seen[0], Math.random()]`;
  const bodies = await Promise.all(Array.from({ length: 50 }, () => bodyOf(code)));
  expect([...new Set(bodies)]).toEqual([expect.stringMatching(/^\[1,null,0\.\d+\]$/)]);
  expect(await bodyOf(code, { seed: 'evt_2' })).not.toBe(bodies[0]);
});

it.each([
  ['for (;;) try { for (;;); } catch {}', /1000 ms/],
  ['"a".repeat(2 ** 22).indexOf("a".repeat(2 ** 20) + "b")', /1000 ms/],
  ['for (const all = []; ; ) all.push(new ArrayBuffer(2 ** 23))', /64 MiB/],
  ['(function deeper() { deeper(); })()', /stack/],
  ['JSON.parse("[".repeat(1e6))', /stack/],
])('ends %s, and goes on', async (code, error) => {
  expect(await bodyOf(code)).toMatch(error);
  expect(await bodyOf('webhook.payload = 1')).toBe('1');
});

it("runs a tenant's quick code before others' endless code has had its time", async () => {
  const ended = [];
  const endless = ['a', 'b', 'c'].map((tenant) =>
    run(handling('for (;;);'), {}, tenant).then(() => ended.push(tenant)),
  );
  await bodyOf('webhook.payload = 2');
  expect(ended).toEqual([]);
  await Promise.all(endless);
});

it.each([
  ['const handler = (webhook) => webhook', undefined],
  ['\n\nfunction handler( {', expect.stringMatching(/^SyntaxError.*\(line 3\)$/)],
  ['function other() {}', expect.stringContaining('must define a function handler')],
])('checks %j', async (source, fault) => expect(await transformer.check('acme', source)).toEqual(fault));
