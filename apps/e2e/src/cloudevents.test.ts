import { startSurehook, uniqueName } from '#surehook/testing';
import { CloudEvent, HTTP } from 'cloudevents';

const DATA = '{"id":9007199254740993,"p":1.10}';
const BATCH = { 'content-type': 'application/cloudevents-batch+json' };
let surehook, api;

beforeAll(async () => {
  ({ api } = surehook = await startSurehook());
});
afterAll(() => surehook?.stop());

const attributes = (more = {}) => ({
  specversion: '1.0',
  id: 'a',
  source: '/shop',
  type: 'paid',
  tenantid: uniqueName(),
  ...more,
});
const headersOf = (attributes) =>
  Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`ce-${name}`, value]));
const stored = (tenant_id, { body }) => api.get(`/v1/events/${body.id}`, { tenant_id });

describe('CloudEvents over HTTP', () => {
  it('takes one event from the official SDK in both modes', async () => {
    const time = '2026-07-04T09:14:22.000Z';
    const event = new CloudEvent(
      attributes({ time, subject: 'inv_1', subjectversion: 7, apiversion: 'v2', data: { n: 1 } }),
    );
    const answers = [];
    for (const { body, headers } of [HTTP.binary(event), HTTP.structured(event)]) {
      answers.push(await api.post('/v1/events', body, headers));
    }
    expect(answers.map(({ status }) => status)).toEqual([202, 200]);
    expect((await stored(event.tenantid, answers[0])).body).toEqual({
      id: answers[1].body.id,
      type: 'paid',
      created: time,
      api_version: 'v2',
      sequence: 1,
      subject: 'inv_1',
      subject_version: 7,
      data: { n: 1 },
    });
    const found = await api.list('/v1/events', { tenant_id: event.tenantid, original_id: 'a' });
    expect(found).toMatchObject([{ id: answers[0].body.id }]);
  });

  it.each([
    ['application/json', DATA, DATA],
    ['text/plain; charset=utf-8', 'é "x"', '"é \\"x\\""'],
    ['application/json', '', 'null'],
  ])('keeps a binary body of type %s, and decodes its headers', async (type, body, data) => {
    const event = attributes({ subject: 'Euro%20%E2%82%AC 100%' });
    const answer = await api.post('/v1/events', body, { ...headersOf(event), 'content-type': type });
    expect((await stored(event.tenantid, answer)).text).toContain(`"subject":"Euro € 100%","data":${data}}`);
  });

  it('takes a batch whole or not at all', async () => {
    const first = attributes();
    const refused = await api.post('/v1/events', [first, { ...first, source: undefined }], BATCH);
    expect(refused).toMatchObject({
      status: 400,
      body: { errors: [{ path: 'events.1.source', message: 'is required' }] },
    });
    const taken = await api.post('/v1/events', [first, { ...first, source: '/other' }], BATCH);
    expect(taken).toMatchObject({
      status: 202,
      body: { data: [1, 2].map((sequence) => ({ sequence, duplicate: false })) },
    });
    expect(await api.post('/v1/events', [], BATCH)).toMatchObject({ status: 202, body: { data: [] } });
  });

  it("takes the tenant from a tenant's publish key, and refuses another", async () => {
    const { tenantid, ...anonymous } = attributes();
    const { key } = await api.ok('POST', '/v1/keys', { role: 'publish', tenant_id: tenantid });
    const answer = await api.as(key).post('/v1/events', '1', headersOf(anonymous));
    expect((await stored(tenantid, answer)).status).toBe(200);
    expect((await api.as(key).post('/v1/events', '1', headersOf(attributes()))).status).toBe(403);
    expect((await api.post('/v1/events', '1', headersOf(anonymous))).body.detail).toBe('tenantid: is required');
  });

  it.each([
    [{ specversion: '0.3' }, '1', 'specversion'],
    [{ subject: '%C0%A0' }, '1', 'ce-subject'],
    [{ time: 'yesterday' }, '1', 'time'],
    [{}, '{oops', 'data'],
  ])('refuses %j with the body %s', async (more, body, path) => {
    const answer = await api.post('/v1/events', body, headersOf(attributes(more)));
    expect(answer).toMatchObject({ status: 400, body: { errors: [{ path }] } });
  });
});

describe('an enforced schema', () => {
  const schema = { type: 'object', required: ['amount'] };

  it('holds from the answer that sets it to the one that lifts it', async () => {
    const event = { tenant_id: uniqueName(), type: uniqueName(), data: {} };
    const statuses = [];
    for (const enforce of [false, true, false]) {
      await api.ok('PUT', `/v1/event-types/${event.type}`, { schema, enforce });
      statuses.push((await api.post('/v1/events', event)).status);
    }
    expect(statuses).toEqual([202, 400, 202]);
  });

  it('names the path in a batch, and lets none of it in', async () => {
    const [tenant_id, type] = [uniqueName(), uniqueName()];
    await api.ok('PUT', `/v1/event-types/${type}`, { schema, enforce: true });
    const events = [{ amount: 1 }, {}].map((data) => ({ tenant_id, type, data }));
    const { body } = await api.post('/v1/events/batch', { events });
    expect(body).toMatchObject({ code: 'schema_violation', errors: [{ path: 'events.1.data.amount' }] });
    expect((await api.publish(events[0])).sequence).toBe(1);
  });
});
