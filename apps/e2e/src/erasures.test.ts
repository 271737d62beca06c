import { KafkaClient } from '#surehook/kafka';
import { Inbox, reconcile, Surehook } from '#surehook/sdk';
import { dumpDatabase, eventually, sharedKafkaBrokers, startReceiver, startSurehook } from '#surehook/testing';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Pool } from 'pg';
import { subscribe } from './delivery/subscriber';

const MARKER = 'ann.marker@example.com';
const dir = mkdtempSync(join(tmpdir(), 'surehook-erasures-'));
const kafka = new KafkaClient({ brokers: sharedKafkaBrokers().split(',') });
let surehook, api, receiver;

beforeAll(async () => {
  receiver = await startReceiver();
  surehook = await startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '1h', SUREHOOK_ALERT_AFTER: '1ms' } });
  api = surehook.api;
});
afterAll(async () => {
  await Promise.all([surehook?.stop(), receiver?.close(), kafka.close()]);
  rmSync(dir, { recursive: true });
});

const cli = async (...args) => JSON.parse((await surehook.cli(...args, '--url', surehook.url, '--json')).stdout);
const eventIds = async (query) => (await api.list('/v1/deliveries', query)).map(({ event_id }) => event_id);
const receiptOf = ({ id }) =>
  eventually(async () => {
    const receipt = await api.ok('GET', `/v1/erasures/${id}`);
    expect(receipt.status).toBe('done');
    return receipt;
  }, 60_000);

/** The lines of a dump that hold the marker, as text or as bytes. */
async function markedLines(marker = MARKER) {
  const file = join(dir, 'dump.sql');
  await dumpDatabase(surehook.env.SUREHOOK_DATABASE_URL, file);
  const hex = Buffer.from(marker).toString('hex');
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.includes(marker) || line.includes(hex));
}

it("finds events by the producer's tags and the catalog's, across tenants for an operator alone", async () => {
  const type = 'order.paid';
  expect((await api.put(`/v1/event-types/${type}`, { tag_paths: ['order'] })).status).toBe(400);
  await api.ok('PUT', `/v1/event-types/${type}`, { tag_paths: ['/order'] });
  for (const tenant_id of ['north', 'south']) await api.createEndpoint({ tenant_id, url: receiver.at().url });
  await api.publish({ tenant_id: 'north', id: 'given', tags: ['1042'] });
  await api.publish({ tenant_id: 'north', id: 'other', type, data: { order: 7 } });
  await api.publish({ tenant_id: 'north', id: 'both', type, data: { order: 1042 }, tags: ['gift'] });
  await api.publish({ tenant_id: 'south', id: 'derived', type, data: { order: '1042' } });

  expect(await eventIds({ tag: '1042', limit: '1' })).toEqual(['derived', 'both', 'given']);
  expect(await eventIds({ search: '1042', type })).toEqual(['derived', 'both']);
  expect(await eventIds({ search: '1042', tag: 'gift' })).toEqual(['both']);
  expect(await cli('find', 'gift')).toMatchObject([{ event_id: 'both', tags: ['gift', '1042'] }]);
  const feed = await api.list('/v1/events', { tenant_id: 'north', tag: '1042', limit: '1' });
  expect(feed.map(({ id }) => id)).toEqual(['given', 'both']);
  const south = api.as((await api.ok('POST', '/v1/keys', { role: 'read', tenant_id: 'south' })).key);
  expect(await south.list('/v1/deliveries', { tag: '1042' })).toMatchObject([{ event_id: 'derived' }]);

  const erase = (selector) => api.post('/v1/erasures', { tenant_id: 'north', ...selector });
  expect((await erase({})).status).toBe(400);
  expect((await erase({ tag: '1042', subject: 'x' })).status).toBe(400);
  expect((await erase({ event_ids: ['other', 'derived'], dry_run: true })).body).toMatchObject({ events: 1 });
  expect(await cli('erase', '--tenant', 'north', '--tag', '1042')).toMatchObject({ status: 'done', events: 2 });
  expect(await eventIds({ tag: '1042' })).toEqual(['derived']);
});

it('leaves no trace of a person in the database, and nothing brings one back', async () => {
  const tenant_id = 'acme';
  const echo = { status: 500, body: `no such customer: ${MARKER}` };
  let answerLate;
  const late = new Promise((resolve) => (answerLate = resolve));
  const failing = receiver.at().answerWith(echo, echo, 204);
  const slow = receiver.at().answerWith((_, response) => late.then(() => response.writeHead(500).end(echo.body)));
  const held = receiver.at();
  const [failingId, slowId, heldId] = await Promise.all(
    [failing, slow, held].map(async ({ url }) => (await api.createEndpoint({ tenant_id, url, timeout: '60s' })).id),
  );
  await api.ok('POST', `/v1/endpoints/${heldId}/pause`, {});
  const event = { tenant_id, id: 'ann', type: 'paid', subject: MARKER, tags: [MARKER], data: { email: MARKER } };
  await api.publish(event);
  await slow.requests(1);
  const deliveryTo = async (endpoint_id) => (await api.list('/v1/deliveries', { endpoint_id, event_id: 'ann' }))[0];
  await eventually(async () => (await deliveryTo(failingId)).attempt_count === 1);
  const { id } = await deliveryTo(failingId);
  const replayOnce = () => api.post(`/v1/deliveries/${id}/replay`, undefined, { 'idempotency-key': 'once' });
  expect((await replayOnce()).text).toContain(MARKER);
  await eventually(async () => (await api.get('/v1/events', { tenant_id: '_surehook' })).text.includes(MARKER));
  await api.publish({ tenant_id, id: 'bob', subject: 'bob' });
  const records = [
    { ...event, id: 'typeless', type: undefined },
    { tenant_id, id: 'ann', type: 'paid', data: `x${MARKER}` },
    { tenant_id, id: 'unrelated' },
  ];
  const topic = `${surehook.prefix}.events`;
  await kafka.producer().send(records.map((record) => ({ topic, shard: 0, value: JSON.stringify(record) })));
  await eventually(async () => (await api.list('/v1/rejected-inputs')).length === 3);
  expect((await markedLines()).length).toBeGreaterThan(5);

  const asked = { tenant_id, subject: MARKER };
  const dryRun = await api.post('/v1/erasures', { ...asked, dry_run: true });
  expect(dryRun).toMatchObject({ status: 200, body: { id: null, events: 1 } });
  const started = await api.post('/v1/erasures', asked, { 'idempotency-key': 'erase' });
  expect(started).toMatchObject({ status: 202, body: { status: 'running' } });
  const receipt = await receiptOf(started.body);
  expect(receipt).toMatchObject({ events: 1, rejected_inputs: 2 });
  expect(Date.parse(receipt.kafka_copies_until)).toBeGreaterThan(Date.now() + 30 * 86_400_000);
  expect(await markedLines()).toEqual([]);

  const feed = await api.list('/v1/events', { tenant_id });
  const head = { id: 'ann', type: 'paid', sequence: 1, api_version: '1', created: expect.any(String) };
  expect(feed).toEqual([{ ...head, erased: true, data: null }, expect.objectContaining({ subject: 'bob' })]);
  for (const endpoint of [failingId, slowId, heldId]) {
    expect(await deliveryTo(endpoint)).toMatchObject({ status: 'cancelled', erased: true, subject: null });
  }

  await api.ok('POST', `/v1/endpoints/${heldId}/enable`, {});
  expect(await api.publish(event)).toMatchObject({ duplicate: true, sequence: 1 });
  expect((await api.post(`/v1/deliveries/${id}/replay`)).body.code).toBe('event_erased');
  expect((await replayOnce()).body).toMatchObject({ id, subject: null });
  const all = { endpoint_id: heldId, include: 'all', dry_run: true };
  expect(await api.ok('POST', '/v1/replays', all)).toMatchObject({ total: 1 });
  await held.requests(1);

  // The request that was in flight all along is answered only now. Bob's shares its answer, so his is erased first.
  await receiptOf(await api.ok('POST', '/v1/erasures', { tenant_id, event_ids: ['bob'] }));
  answerLate();
  await eventually(async () => (await deliveryTo(slowId)).attempt_count === 1);
  await surehook.sql('DELETE FROM surehook_history.attempts');
  expect((await surehook.cli('rebuild')).code).toBe(0);
  expect(await api.list(`/v1/deliveries/${id}/attempts`)).toMatchObject([
    { status_code: 500, response_body: null },
    { status_code: 500, response_body: null },
  ]);
  expect(await markedLines()).toEqual([]);
  expect((await held.requests(1)).map(({ headers }) => headers['webhook-id'])).toEqual(['bob']);

  await api.publish({ tenant_id, id: 'carol' });
  const pool = new Pool({ connectionString: surehook.env.SUREHOOK_DATABASE_URL });
  const inbox = new Inbox(pool);
  await inbox.migrate();
  const sdk = new Surehook({ url: surehook.url, key: surehook.adminKey });
  expect(await reconcile(sdk, inbox, { tenant_id }).finally(() => pool.end())).toEqual({ read: 3, added: 1 });
}, 120_000);

it('reaches ordered, batched and transformed deliveries, and finishes those that it cancels', async () => {
  const [tenant_id, marker] = ['mixed', 'ann.mixed@example.com'];
  const echo = ({ body }, response) => response.writeHead(String(body).includes(marker) ? 500 : 204).end(body);
  const add = (fields) => subscribe(surehook, receiver.at().answerWith(echo), { tenant_id, ...fields });
  const [ordered, disabled, batched] = await Promise.all([
    add({ ordering: 'endpoint' }),
    add({ ordering: 'subject' }),
    add({ batch: { max_events: 3, max_wait: '1h' } }),
    add({ transformation: 'function handler(w) { throw new Error(w.body) }' }),
    add({ transformation: 'function handler(w) { w.url += "?" + w.payload.subject; return w }' }),
  ]);
  await api.ok('POST', `${disabled.path}/disable`);
  for (const [id, subject] of Object.entries({ before: 'bob', ann: marker, after: 'bob' })) {
    await api.publish({ tenant_id, id, subject });
  }
  const deliveries = (event_id) => api.list('/v1/deliveries', { tenant_id, event_id });
  await eventually(async () => (await deliveries('ann')).every((each) => each.attempt_count || each.status === 'dead'));
  await ordered.backlogIs(1);

  await receiptOf(await api.ok('POST', '/v1/erasures', { tenant_id, subject: marker }));
  expect((await ordered.hook.requests(3))[2].headers['webhook-id']).toBe('after');
  // Until the log has a cancellation, the audit takes it for missing, and retention keeps its event.
  const logged = `SELECT log.status FROM surehook.deliveries log JOIN surehook.events USING (stream, sequence)
                  JOIN surehook.streams USING (stream) WHERE tenant_id = 'mixed' AND id = 'ann'`;
  await eventually(async () => {
    expect(await surehook.sql(logged)).toEqual(Array(5).fill({ status: 'cancelled' }));
    expect(await surehook.sql('SELECT subject FROM surehook_delivery.turns')).toEqual([]);
  });
  expect(await markedLines(marker)).toEqual([]);

  await surehook.sql('DELETE FROM surehook_history.attempts');
  expect((await surehook.cli('rebuild')).code).toBe(0);
  const [{ id }] = await api.list('/v1/deliveries', { endpoint_id: batched.endpoint.id, event_id: 'before' });
  expect(await api.list(`/v1/deliveries/${id}/attempts`)).toMatchObject([{ status_code: 500, response_body: null }]);
}, 120_000);
