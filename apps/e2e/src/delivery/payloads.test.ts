import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { execFileSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { Webhook as StandardWebhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { Webhook as SvixWebhook } from 'svix';
import { subscribe } from './subscriber';

let surehook, api, receiver;
beforeAll(async () => {
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '1s,3s,3s' } }),
    startReceiver(),
  ]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

const subscriber = (fields = {}) => subscribe(surehook, receiver.at(), fields);
const eventText = (tenant, data, id = uniqueName()) =>
  `{"tenant_id":"${tenant}","id":"${id}","type":"a.b","data":${data}}`;

function verify({ body, headers }, secret, standardSecret = secret) {
  new StandardWebhook(standardSecret).verify(body, headers);
  new SvixWebhook(standardSecret).verify(body, headers);
  Stripe.webhooks.signature.verifyHeader(body, headers['surehook-signature'], secret, 300);
}

describe('the body', () => {
  const EXACT = '{"id":9007199254740993,"p":1.10,"z":1,"10":2,"2":3}';
  const ways = {
    HTTP: (text) => api.ok('POST', '/v1/events', text),
    kcat: (input) => execFileSync('kcat', ['-P', '-b', surehook.brokers, '-t', `${surehook.prefix}.events`], { input }),
  };

  it.concurrent.each(Object.keys(ways))('is the same on a retry, on a replay and in the API, by %s', async (way) => {
    const { tenant_id, endpoint, hook, delivery } = await subscriber();
    hook.answerWith(500, 204);
    await ways[way](eventText(tenant_id, EXACT, 'exact'));
    const { id } = await eventually(() =>
      hook.requests(2).then(() => delivery({ id: 'exact' }, { status: 'succeeded' })),
    );
    await api.ok('POST', `/v1/deliveries/${id}/replay`);

    const requests = await hook.requests(3);
    const body = requests[0].body.toString();
    expect(body.endsWith(`"sequence":1,"data":${EXACT}}`)).toBe(true);
    for (const request of requests) {
      expect([request.body.toString(), request.headers['webhook-id']]).toEqual([body, 'exact']);
      verify(request, endpoint.secret);
    }
    expect(requests.map(({ headers }) => headers['surehook-attempt'])).toEqual(['1', '2', '1']);
    expect((await api.get('/v1/events/exact', { tenant_id })).text).toBe(body);
    expect((await api.get('/v1/events', { tenant_id })).text).toContain(body);
  });

  it.concurrent.each([
    ['an escaped NUL', '{"s":"a\\u0000b"}'],
    ['accents, CJK, an emoji and U+2028', '"é漢字🎉\u2028"'],
    ['white space', '[\r\n\t1 ,  2 ]'],
    ['null', 'null'],
    ['100 levels', `${'['.repeat(100)}${']'.repeat(100)}`],
    ['1 MiB', `"${'x'.repeat(2 ** 20 - 2)}"`],
  ])('carries %s unchanged', async (_, data) => {
    const { tenant_id, endpoint, hook } = await subscriber();
    await api.ok('POST', '/v1/events', eventText(tenant_id, data));
    const [request] = await hook.requests(1);
    expect(request.body.toString().endsWith(`,"data":${data}}`)).toBe(true);
    expect(Number(request.headers['content-length'])).toBe(request.body.length);
    verify(request, endpoint.secret);
  });

  it.concurrent('comes full, thin or raw', async () => {
    const tenant_id = uniqueName();
    const forms = await Promise.all(['full', 'thin', 'raw'].map((payload) => subscriber({ tenant_id, payload })));
    const given = { type: 'a.b', api_version: '2026-06-01', subject: 'inv_1', subject_version: 7 };
    const { id } = await api.publish({ tenant_id, ...given, created: '2026-07-04T11:14:22+02:00', data: { n: 1 } });
    const requests = await Promise.all(forms.map(({ hook }) => hook.requestFor(id)));
    const head = { id, ...given, created: '2026-07-04T09:14:22.000Z', sequence: 1 };
    expect(requests.map(({ body }) => JSON.parse(body))).toEqual([{ ...head, data: { n: 1 } }, head, { n: 1 }]);
    requests.forEach((request, index) => verify(request, forms[index].endpoint.secret));
  });
});

describe('signatures', () => {
  it.concurrent('use an imported secret as it is, beside a legacy header and custom ones', async () => {
    const secret = 'an imported secret of any form';
    const legacy_signature = { header: 'X-Hub-Signature-256', encoding: 'hex', prefix: 'sha256=' };
    const { hook, path, publish } = await subscriber({ secret, legacy_signature, headers: { 'X-Team': 'billing' } });
    const request = await hook.requestFor((await publish()).id);
    verify(request, secret, (await api.ok('GET', `${path}/secret`)).standard_secret);
    expect(request.headers).toMatchObject({
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(request.body).digest('hex')}`,
      'x-team': 'billing',
    });
  });

  it.concurrent('come from both secrets during a rotation, the older first, and then from the new one', async () => {
    const { endpoint, hook, path, publish } = await subscriber();
    const { secret } = await api.ok('POST', `${path}/rotate-secret`, { overlap: '5s' });
    const during = await hook.requestFor((await publish()).id);
    verify(during, secret);
    const [older] = during.headers['webhook-signature'].split(' ');
    verify({ ...during, headers: { ...during.headers, 'webhook-signature': older } }, endpoint.secret);

    await eventually(async () => (await api.ok('GET', `${path}/secret`)).previous_secret === null);
    const after = await hook.requestFor((await publish()).id);
    verify(after, secret);
    expect(() => verify(after, endpoint.secret)).toThrow();
  });

  it.concurrent('have a fresh timestamp on each attempt', async () => {
    const { hook, publish } = await subscriber();
    hook.answerWith(500, 500, 500, 204);
    await publish();
    const requests = await hook.requests(4);
    expect(requests[3].at - requests[0].at).toBeGreaterThan(5000);
    for (const { at, headers } of requests) expect(at / 1000 - headers['webhook-timestamp']).toBeLessThan(2);
  });
});

describe('publishing', () => {
  it.concurrent('stores one event for 50 parallel publishes of an id', async () => {
    const event = { tenant_id: uniqueName(), id: 'once', type: 'a.b', data: 1 };
    const answers = await Promise.all(Array.from({ length: 50 }, () => api.post('/v1/events', event)));
    expect(answers.map(({ status }) => status).sort()).toEqual([...new Array(49).fill(200), 202]);
    expect(new Set(answers.map(({ body }) => `${body.sequence} ${body.accepted_at}`)).size).toBe(1);

    const { id, ...unnamed } = event;
    expect((await api.post('/v1/events', unnamed, { 'idempotency-key': id })).body).toMatchObject({
      id,
      duplicate: true,
    });
    expect((await api.post('/v1/events', { ...event, data: 2 })).body).toMatchObject({
      status: 409,
      code: 'id_conflict',
    });
    expect((await api.post('/v1/events', { ...event, type: 'a.c' })).status).toBe(409);
    expect((await api.post('/v1/events', { ...event, tenant_id: uniqueName() })).status).toBe(202);
  });

  it.concurrent('stores all of a batch or none', async () => {
    const event = (id, data = 1) => ({ tenant_id, id, type: 'a.b', data });
    const tenant_id = uniqueName();
    await api.publish(event('a'));
    const clash = await api.post('/v1/events/batch', { events: [event('b'), event('a', 2)] });
    expect(clash.body).toMatchObject({ status: 409, errors: [{ path: 'events.1.id' }] });
    const { data } = await api.ok('POST', '/v1/events/batch', { events: [event('c'), event('a'), event('c')] });
    expect(data.map(({ sequence, duplicate }) => [sequence, duplicate])).toEqual([
      [2, false],
      [1, true],
      [2, true],
    ]);
    expect((await api.list('/v1/events', { tenant_id })).map(({ id }) => id)).toEqual(['a', 'c']);
  });

  it.concurrent('routes to an endpoint as soon as it is created or changed', async () => {
    const { tenant_id, path, publish } = await subscriber({ event_types: ['invoice.*'] });
    expect((await publish()).endpoint_count).toBe(1);
    await subscriber({ tenant_id });
    expect((await publish()).endpoint_count).toBe(2);
    await api.ok('PATCH', path, { event_types: ['order.*'] });
    expect((await publish()).endpoint_count).toBe(1);
  });

  const valid = { tenant_id: 'refused', type: 'a.b', data: 1 };
  it.concurrent.each([
    ['a NUL in the id', '', { ...valid, id: 'a\0' }, 400, /^id:/],
    ['a dot in the id', '', { ...valid, id: 'a.b' }, 400, /^id:/],
    ['a NUL in the type', '', { ...valid, type: 'a\0' }, 400, /^type:/],
    ['half a surrogate pair', '', { ...valid, subject: '\ud800' }, 400, /^subject:/],
    ['no data', '', { ...valid, data: undefined }, 400, /^data: is required/],
    ['an unknown field', '', { ...valid, tenant: 'x' }, 400, /^tenant: is not known/],
    ['a bad time', '', { ...valid, created: 'yesterday' }, 400, /^created:/],
    ['broken JSON', '', '{oops', 400, /not JSON/],
    ['invalid UTF-8', '', Buffer.from(eventText('refused', '"\xff"'), 'latin1'), 400, /UTF-8/],
    ['101 levels', '', eventText('refused', `${'['.repeat(101)}${']'.repeat(101)}`), 400, /100 levels/],
    ['200,000 levels', '', eventText('refused', `${'['.repeat(2e5)}${']'.repeat(2e5)}`), 400, /100 levels/],
    ['a byte over 1 MiB', '', { ...valid, data: `${'é'.repeat(2 ** 19 - 1)}x` }, 413, /1 MiB/],
    ['1,001 events', '/batch', { events: new Array(1001).fill(valid) }, 400, /1,000/],
    ['one bad event in a batch', '/batch', { events: [valid, { ...valid, type: '' }] }, 400, /^events.1.type:/],
  ])('refuses %s and stores nothing', async (_, route, body, status, detail) => {
    const answer = await api.post(`/v1/events${route}`, body);
    expect(answer.headers['content-type']).toMatch('application/problem+json');
    expect(answer.body).toMatchObject({ status, detail: expect.stringMatching(detail) });
    expect((await api.get('/v1/tenants/refused')).status).toBe(404);
  });

  it.concurrent('sends a test event to its endpoint alone, once, even while it is paused', async () => {
    const { tenant_id, hook, path, delivery } = await subscriber();
    await subscriber({ tenant_id });
    hook.answerWith(500);
    await api.ok('POST', `${path}/pause`);
    const receipt = await api.ok('POST', `${path}/test`, '{"type":"a.b","data":1.10}');
    expect(receipt.endpoint_count).toBe(1);
    expect((await hook.requests(1))[0].body.toString()).toMatch(/"test":true,"data":1.10}$/);
    await delivery(receipt, { id: receipt.delivery_id, status: 'dead', attempt_count: 1 });
  });
});
