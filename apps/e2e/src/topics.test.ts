import { KafkaClient } from '#surehook/kafka';
import {
  createDatabase,
  eventually,
  runCli,
  sharedKafkaBrokers,
  startReceiver,
  startSurehook,
  TcpProxy,
  TestRegistry,
  uniqueName,
} from '#surehook/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const DATA = '{"id":9007199254740993,"p":1.10,"z":1,"10":2,"2":3}';
const dir = mkdtempSync(join(tmpdir(), 'surehook-topics-'));
const prefix = uniqueName();
const [events, debezium, raw, late, framed] = ['events', 'debezium', 'raw', 'late', 'framed'].map(
  (name) => `${prefix}.${name}`,
);
const kafka = new KafkaClient({ brokers: sharedKafkaBrokers().split(',') });
const producer = kafka.producer();
let surehook, api, receiver, postgres, registry;

const event = (tenant_id, fields = {}) => JSON.stringify({ tenant_id, type: 'paid', data: 1, ...fields });
const produce = (topic, ...records) => producer.send(records.map((record) => ({ topic, shard: 0, ...record })));
const dataOf = ({ body }) => /"data":(.*)}$/s.exec(String(body))[1];
const rejected = (query, count) =>
  eventually(async () => {
    const inputs = await api.list('/v1/rejected-inputs', query);
    expect(inputs).toHaveLength(count);
    return inputs.reverse();
  });

async function subscriber() {
  const [tenant, hook] = [uniqueName(), receiver.at()];
  await api.createEndpoint({ tenant_id: tenant, url: hook.url });
  return { tenant, hook };
}

beforeAll(async () => {
  registry = await TestRegistry.start();
  await kafka.ensureTopics([debezium, raw, framed].map((name) => ({ name, partitions: 1 })));
  await produce(raw, { value: 'from before the start' });
  writeFileSync(
    join(dir, 'sources.yaml'),
    `topics:
      - { topic: ${debezium}, start: earliest, format: debezium, tenant_id: { header: tenant } }
      - { topic: ${raw}, start: latest, format: raw, tenant_id: { key: true }, type: order.changed }
      - topic: ${framed}
        name: elsewhere
        start: earliest
        kafka: { brokers: [${sharedKafkaBrokers()}] }
        schema_registry: { url: ${registry.url} }
        format: raw
        tenant_id: { key: true }
        type: paid
        data: { field: /order }
      - { topic: ${late}, start: earliest, format: surehook }`,
  );
  const database = await createDatabase();
  [postgres, receiver] = [await TcpProxy.start(Number(new URL(database.url).port)), await startReceiver()];
  const env = { SUREHOOK_SOURCES: join(dir, 'sources.yaml'), SUREHOOK_DATABASE_URL: postgres.reroute(database.url) };
  ({ api } = surehook = await startSurehook({ prefix, database, env }));
});

afterAll(async () => {
  await Promise.all([surehook?.stop(), receiver?.close(), postgres?.close(), kafka.close(), registry?.close()]);
  rmSync(dir, { recursive: true });
});

it('takes every record of a tenant that is past its rate, and counts none against it', async () => {
  const { tenant, hook } = await subscriber();
  await api.ok('PUT', `/v1/tenants/${tenant}`, { limits: { events_per_second: 0.001 } });
  await produce(events, { value: event(tenant) });
  await hook.requests(1);
  await api.publish({ tenant_id: tenant });
  expect((await api.post('/v1/events', event(tenant))).status).toBe(429);
  await produce(events, ...Array.from({ length: 20 }, () => ({ value: event(tenant) })));
  await hook.requests(22);
});

it("delivers a record's data byte for byte, in the producer's trace", async () => {
  const { tenant, hook } = await subscriber();
  const traceparent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
  await produce(events, {
    value: `{"tenant_id":"${tenant}","type":"paid","id":"e1","data":${DATA}}`,
    headers: { traceparent },
  });
  const request = await hook.requestFor('e1');
  expect(dataOf(request)).toBe(DATA);
  expect(request.headers.traceparent).toContain(traceparent.slice(0, 35));
});

it("numbers one key's events in their order, and a repeated id once", async () => {
  const key = uniqueName();
  const ids = Array.from({ length: 1500 }, (_, index) => `e${index}`);
  await producer.send(['e0', ...ids].map((id) => ({ topic: events, key, value: event(key, { id }) })));
  await eventually(async () => (await api.get(`/v1/events/${ids.at(-1)}`, { tenant_id: key })).status === 200);
  expect((await api.list('/v1/events', { tenant_id: key, limit: '1000' })).map(({ id }) => id)).toEqual(ids);
});

it('keeps bad records with their offsets and bytes, and goes on', async () => {
  const { tenant: key, hook } = await subscriber();
  const notUtf8 = Buffer.from([0x22, 0xff, 0x00, 0x22]);
  await produce(raw, ...['"first"', null, '{oops', notUtf8, '"last"'].map((value) => ({ key, value })));
  expect((await hook.requests(2)).map(dataOf).sort()).toEqual(['"first"', '"last"']);
  expect(await rejected({ source: raw }, 2)).toMatchObject([
    { origin: { topic: raw, partition: 0, offset: 3 }, tenant_id: key, code: 'invalid_json', text: '{oops', key },
    { origin: { offset: 4 }, reason: expect.stringContaining('UTF-8'), size: 4, bytes: notUtf8.toString('base64') },
  ]);
  expect((await api.get('/metrics')).text).toContain(
    `surehook_rejected_inputs_total{topic="${raw}",code="invalid_json"} 2`,
  );
});

it("reads each of Debezium's shapes as the same JSON", async () => {
  const { tenant, hook } = await subscriber();
  const wrap = (payload) => `{"schema":{"type":"string","optional":true},"payload":${payload}}`;
  const own = '{"payload":{"n":1}}';
  const values = [DATA, JSON.stringify(DATA), wrap(JSON.stringify(DATA)), own, null];
  await produce(
    debezium,
    ...values.map((value, id) => ({ value, key: wrap('"o1"'), headers: { tenant, id: `e${id}`, eventType: 'paid' } })),
  );
  const requests = await Promise.all(values.map((_, id) => hook.requestFor(`e${id}`)));
  expect(requests.map(dataOf)).toEqual([DATA, DATA, DATA, own, 'null']);
  expect(JSON.parse(requests[0].body)).toMatchObject({ type: 'paid', subject: 'o1' });
});

it('is ready without a listed topic, and reads it once it exists', async () => {
  const { tenant, hook } = await subscriber();
  expect((await api.get('/readyz')).status).toBe(200);
  await kafka.ensureTopics([{ name: late, partitions: 1 }]);
  await produce(late, { value: event(tenant, { id: 'e1' }) });
  expect(dataOf(await hook.requestFor('e1'))).toBe('1');
});

describe('a topic with a Schema Registry', () => {
  const fields = ['order', 'internal'].map((name) => ({ name, type: 'long' }));
  const schema = { subject: 'orders', schema: JSON.stringify({ type: 'record', name: 'Order', fields }) };
  const order = () => Buffer.concat([registry.add(schema), Buffer.from([14, 2])]);
  const source = async () => (await api.list('/v1/sources')).find(({ name }) => name === 'elsewhere');

  it('waits alone while the registry is down, and rejects nothing', async () => {
    const { tenant: key, hook } = await subscriber();
    registry.failure = [503, ''];
    await produce(framed, { key, value: order() });
    await produce(events, { value: event(key, { id: 'other' }) });
    await hook.requestFor('other');
    // By the ninth try the failure has lasted long enough for readiness to have heard of it.
    await eventually(() => registry.requests.length >= 9);
    expect((await api.get('/readyz')).status).toBe(200);
    expect(await source()).toMatchObject({ state: 'failing', error: expect.stringContaining('answered 503'), lag: 1 });
    registry.failure = undefined;
    expect((await hook.requests(2)).map(dataOf)).toEqual(['1', '7']);
    expect(await source()).toMatchObject({ state: 'running' });
    await rejected({ tenant_id: key }, 0);
  });

  it('keeps a record whose schema is unknown, until a retry finds it', async () => {
    const { tenant: key, hook } = await subscriber();
    const value = order();
    registry.schemas.pop();
    await produce(framed, { key, value });
    const [{ id, code, bytes }] = await rejected({ source: 'elsewhere' }, 1);
    expect([code, bytes]).toEqual(['unknown_schema', value.toString('base64')]);
    const retry = () => api.post(`/v1/rejected-inputs/${id}/retry`);
    registry.failure = [503, ''];
    expect(await retry()).toMatchObject({ status: 503, body: { code: 'registry_unavailable' } });
    registry.failure = undefined;
    registry.add(schema);
    expect(dataOf(await hook.requestFor((await retry()).body.id))).toBe('7');
  });
});

it('shows on its source an event that matches no endpoint, until its tenant is deleted', async () => {
  const { tenant, hook } = await subscriber();
  const unmatched = async (name) => (await api.list('/v1/sources')).find((source) => source.name === name).unmatched;
  const misread = `${tenant} `;
  const row = (id, tenant) => ({ value: '1', headers: { tenant, id, eventType: 'paid' } });
  await produce(debezium, row('lost1', misread), row('lost1', misread), row('lost2', misread), row('sent', tenant));
  await api.publish({ tenant_id: misread, id: 'posted' });
  await hook.requestFor('sent');
  const last = { id: 'lost2', tenant_id: misread, type: 'paid', accepted_at: expect.any(String) };
  await eventually(async () => expect(await unmatched(debezium)).toEqual({ count: 2, last }));
  await eventually(async () => expect(await unmatched('event store')).toMatchObject({ count: 1 }));
  expect(await unmatched(raw)).toEqual({ count: 0, last: null });
  expect((await api.get('/metrics')).text).toContain(`surehook_events_unmatched_total{source="${debezium}"} 2`);
  const { stdout } = await runCli(['sources'], { SUREHOOK_URL: surehook.url, SUREHOOK_KEY: surehook.adminKey });
  expect(stdout).toContain(`${debezium}: no endpoint of "${misread}" took lost2 (paid)`);

  await api.ok('DELETE', `/v1/tenants/${encodeURIComponent(misread)}`);
  expect(await unmatched(debezium)).toEqual({ count: 2, last: null });
  await surehook.sql(`UPDATE surehook_ingest.unmatched_events SET hour = hour - interval '1 day'`);
  expect(await unmatched(debezium)).toEqual({ count: 0, last: null });
});

describe('rejected inputs', () => {
  it('has a known id with other data, until it is discarded', async () => {
    const tenant_id = uniqueName();
    const other = event(tenant_id, { id: 'e1', data: 'x'.repeat(5000) });
    await produce(events, { value: event(tenant_id, { id: 'e1' }) }, { value: other });
    const [{ id, code, bytes }] = await rejected({ tenant_id }, 1);
    expect([code, atob(bytes)]).toEqual(['id_conflict', other.slice(0, 4096)]);
    expect(atob((await api.get(`/v1/rejected-inputs/${id}`)).body.bytes)).toBe(other);
    expect((await api.post(`/v1/rejected-inputs/${id}/retry`)).status).toBe(409);
    expect((await api.delete(`/v1/rejected-inputs/${id}`)).status).toBe(204);
    await rejected({ tenant_id }, 0);
  });

  it('has a payload that breaks its schema, until a retry finds the schema mended', async () => {
    const { tenant, hook } = await subscriber();
    const enforce = (type) =>
      api.ok('PUT', '/v1/event-types/strict', { schema: { properties: { n: { type } } }, enforce: true });
    await enforce('integer');
    await produce(events, { value: event(tenant, { type: 'strict', data: { n: 'one' } }) });
    const [{ id, reason }] = await rejected({ tenant_id: tenant }, 1);
    expect(reason).toBe('data.n: must be integer');

    const retry = () => api.post(`/v1/rejected-inputs/${id}/retry`);
    expect(await retry()).toMatchObject({ status: 400, body: { code: 'schema_violation' } });
    await enforce('string');
    const { status, body } = await retry();
    expect([status, dataOf(await hook.requestFor(body.id))]).toEqual([202, '{"n":"one"}']);
    expect((await retry()).status).toBe(404);
  });

  it('sets aside a record whose check runs out of time, and takes the next', async () => {
    const { tenant, hook } = await subscriber();
    await api.ok('PUT', '/v1/event-types/words', { schema: { pattern: '^(\\w+\\s?)*$' }, enforce: true });
    const texts = [`${'a'.repeat(58)}!`, 'two words'];
    await produce(events, ...texts.map((data) => ({ value: event(tenant, { type: 'words', data }) })));
    expect((await hook.requests(1)).map(dataOf)).toEqual(['"two words"']);
    expect(await rejected({ tenant_id: tenant }, 1)).toMatchObject([{ code: 'schema_timeout' }]);
  });

  it('forgets those of a deleted tenant, and those past the retention', async () => {
    const [erased, old, kept] = [(await subscriber()).tenant, uniqueName(), uniqueName()];
    await produce(events, ...[erased, old, kept].map((tenant) => ({ value: event(tenant, { type: '' }) })));
    await rejected({ tenant_id: kept }, 1);
    await api.ok('DELETE', `/v1/tenants/${erased}`);
    expect(await api.list('/v1/rejected-inputs', { tenant_id: erased })).toEqual([]);

    const table = 'surehook_ingest.rejected_inputs';
    await surehook.sql(`UPDATE ${table} SET rejected_at = now() - interval '31 days' WHERE tenant_id = $1`, [old]);
    const left = () => surehook.sql(`SELECT tenant_id FROM ${table} WHERE tenant_id = ANY($1)`, [[erased, old, kept]]);
    await eventually(async () => expect(await left()).toEqual([{ tenant_id: kept }]));
  });

  it("is the admin's alone", async () => {
    const { key } = await api.ok('POST', '/v1/keys', { role: 'tenant', tenant_id: (await subscriber()).tenant });
    expect((await api.as(key).get('/v1/rejected-inputs')).status).toBe(403);
  });
});

it('waits while Postgres is down, and rejects nothing', async () => {
  const { tenant, hook } = await subscriber();
  await eventually(async () => (await kafka.groupLag(`${prefix}.ingest`, events)) === 0);
  postgres.cut();
  await produce(events, ...[1, 2, 3].map((data) => ({ value: event(tenant, { data }) })));
  await eventually(() => surehook.logs.includes('Handling records in group ingest fails'));
  expect(await kafka.groupLag(`${prefix}.ingest`, events)).toBe(3);
  postgres.restore();
  await hook.until((requests) => new Set(requests.map(dataOf)).size === 3);
  await rejected({ tenant_id: tenant }, 0);
});
