import { KafkaClient } from '#surehook/kafka';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';

let surehook, api, receiver, kafka;

beforeAll(async () => {
  const env = { SUREHOOK_RETRY_SCHEDULE: '5s' };
  [surehook, receiver] = await Promise.all([startSurehook({ env }), startReceiver()]);
  api = surehook.api;
  kafka = new KafkaClient({ brokers: surehook.brokers.split(',') });
  await kafka.endOffsets(`${surehook.prefix}.facts`);
});
afterAll(() => Promise.all([surehook.stop(), receiver.close(), kafka.close()]));

const idsOf = (requests) => requests.map(({ headers }) => headers['webhook-id']).sort();

async function customer(settings = {}, tenant_id = uniqueName()) {
  const hook = receiver.at();
  const { id } = await api.createEndpoint({ tenant_id, url: hook.url, ...settings });
  const path = `/v1/endpoints/${id}`;
  const publish = async (count = 1, type = 'invoice.paid') => {
    const events = Array.from({ length: count }, () => ({ tenant_id, type, data: {} }));
    return (await api.ok('POST', '/v1/events/batch', { events })).data.map((event) => event.id).sort();
  };
  const deliveries = (query = {}) => api.list('/v1/deliveries', { endpoint_id: id, ...query });
  const deadLetters = () => api.list('/v1/dead-letters', { endpoint_id: id });
  const replay = (wanted) => api.ok('POST', '/v1/replays', { endpoint_id: id, ...wanted });
  const reach = (status, count) =>
    eventually(async () => expect(await deliveries({ status })).toHaveLength(count)).then(() => deliveries({ status }));
  return { id, tenant_id, path, hook, publish, deliveries, deadLetters, replay, reach };
}

const finished = (id) =>
  eventually(async () => {
    const replay = await api.ok('GET', `/v1/replays/${id}`);
    return replay.status === 'done' && replay;
  });

/** Publishes events that fail once, until the retry of one has come later than any earlier retry could. */
async function outlastRetries({ hook, publish }) {
  for (const dueBy = Date.now() + 7000; Date.now() < dueBy;) {
    hook.answerWith(500, 204);
    const [marker] = await publish();
    await hook.until((all) => idsOf(all).filter((id) => id === marker).length === 2);
  }
}

it.concurrent('replays the same bytes, to the current URL, and the retry that was due never fires', async () => {
  const shop = await customer();
  shop.hook.answerWith(500, 204);
  const data = '{"id":9007199254740993,"p":1.10,"z":1,"10":2,"2":3}';
  const event = await api.ok('POST', '/v1/events', `{"tenant_id":"${shop.tenant_id}","type":"a.b","data":${data}}`);
  const [{ id }] = await shop.deliveries();
  await shop.hook.requests(1);
  await api.ok('PATCH', shop.path, { url: `${shop.hook.url}?moved` });
  expect(await api.post(`/v1/deliveries/${id}/replay`)).toMatchObject({ status: 202, body: { id } });

  const [first, second] = await shop.hook.requests(2);
  expect(String(second.body)).toContain(`"data":${data}}`);
  expect(second.body).toEqual(first.body);
  expect(second.target).toMatch(/\?moved$/);
  expect(second.headers['surehook-attempt']).toBe('1');
  expect(second.headers.traceparent.slice(0, 35)).toBe(first.headers.traceparent.slice(0, 35));
  expect((await api.get(`/v1/events/${event.id}`, { tenant_id: shop.tenant_id })).text).toBe(String(first.body));
  await outlastRetries(shop);
  expect(idsOf(shop.hook.received).filter((each) => each === event.id)).toHaveLength(2);
  expect((await api.get(`/v1/deliveries/${id}`)).body.status).toBe('succeeded');
});

it.concurrent('cancels a pending delivery, and no other', async () => {
  const shop = await customer();
  await api.ok('POST', `${shop.path}/pause`);
  const [cancelled, kept] = await shop.publish(2);
  const [{ id }] = await shop.deliveries({ event_id: cancelled });
  expect((await api.post(`/v1/deliveries/${id}/cancel`)).status).toBe(202);
  await shop.reach('cancelled', 1);
  expect((await api.post(`/v1/deliveries/${id}/cancel`)).status).toBe(202);
  expect(shop.hook.received).toEqual([]);

  await api.ok('POST', `${shop.path}/enable`);
  const [delivered] = await shop.reach('succeeded', 1);
  await eventually(async () => (await api.get(shop.path)).body.health.backlog === 0);
  expect(idsOf(shop.hook.received)).toEqual([kept]);
  expect((await api.post(`/v1/deliveries/${delivered.id}/cancel`)).body).toMatchObject({ code: 'not_pending' });
  await api.ok('POST', `/v1/deliveries/${id}/replay`);
  await shop.hook.requestFor(cancelled);
});

it.concurrent("lists a disabled endpoint's events with their reason, and sends them when it is enabled", async () => {
  const shop = await customer();
  expect(await api.ok('POST', `${shop.path}/disable`)).toMatchObject({ status: 'disabled', disabled_reason: 'manual' });
  const ids = await shop.publish(5);
  await shop.reach('dead', 5);
  const dead = await shop.deadLetters();
  expect(dead.map(({ event_id, reason }) => [event_id, reason]).sort()).toEqual(
    ids.map((id) => [id, 'endpoint_disabled']),
  );
  const refused = { status: 409, body: { code: 'endpoint_disabled' } };
  expect(await api.post(`/v1/deliveries/${dead[0].id}/replay`)).toMatchObject(refused);
  expect(await api.post('/v1/replays', { endpoint_id: shop.id })).toMatchObject(refused);

  const { replay_id } = await api.ok('POST', `${shop.path}/enable`, { replay: true });
  expect(await finished(replay_id)).toMatchObject({ total: 5, succeeded: 5, failed: 0 });
  expect(idsOf(shop.hook.received)).toEqual(ids);
  expect(await shop.deadLetters()).toEqual([]);
});

it.concurrent('enables with a replay that misses none of the dead letters still on their way', async () => {
  const shop = await customer();
  const ids = [];
  for (let round = 0; round < 3; round++) {
    await api.ok('POST', `${shop.path}/disable`);
    ids.push(...(await shop.publish(40)), ...(await shop.publish(10)));
    await finished((await api.ok('POST', `${shop.path}/enable`, { replay: true })).replay_id);
    await shop.reach('succeeded', ids.length);
  }
  expect(idsOf(shop.hook.received)).toEqual(ids.sort());
});

it.concurrent('goes back for a dead letter that a slow worker makes after that replay is done', async () => {
  const shop = await customer();
  await api.ok('POST', `${shop.path}/disable`);
  await finished((await api.ok('POST', `${shop.path}/enable`, { replay: true })).replay_id);
  await api.ok('POST', `${shop.path}/pause`);
  const [id] = await shop.publish();
  const parked = 'SELECT b.* FROM surehook.backlog b JOIN surehook.endpoints p USING (endpoint) WHERE p.id = $1';
  const row = await eventually(async () => (await surehook.sql(parked, [shop.id]))[0] ?? false);
  const job = { ...row, sequence: Number(row.sequence), run_started_at: row.run_started_at.getTime() };
  const value = JSON.stringify({ v: 1, kind: 'given_up', reason: 'endpoint_disabled', at: Date.now(), job });
  await kafka.producer().send([{ topic: `${surehook.prefix}.facts`, shard: job.endpoint, value }]);

  await eventually(async () => {
    const replays = await api.list('/v1/replays', { endpoint_id: shop.id });
    expect(replays).toMatchObject([{ status: 'running', total: 1 }]);
  });
  await api.ok('POST', `${shop.path}/enable`);
  await shop.hook.requestFor(id);
});

it.concurrent('selects by status, time and type, and counts without sending in a dry run', async () => {
  const tenant_id = uniqueName();
  const early = await api.publish({ tenant_id, type: 'invoice.created' });
  await api.publish({ tenant_id, type: 'user.created' });
  const shop = await customer({ event_types: ['invoice.*', 'order_%'] }, tenant_id);
  await shop.publish(2);
  await shop.reach('succeeded', 2);
  shop.hook.answerWith(500);
  await api.ok('POST', `${shop.path}/test`, {});
  await shop.publish(3, 'order_%');
  await shop.reach('dead', 4);
  const { accepted_at: since, id: late } = await api.publish({ tenant_id, type: 'invoice.voided' });
  await shop.reach('dead', 5);
  expect(await shop.deadLetters()).toHaveLength(4);
  await api.ok('POST', `${shop.path}/pause`);
  await shop.publish();

  const sent = shop.hook.received.length;
  for (const [wanted, total] of [
    [{ include: 'dead' }, 4],
    [{ include: 'dead', since }, 1],
    [{ include: 'dead', until: since }, 3],
    [{ include: 'dead', type: 'order_%' }, 3],
    [{ include: 'dead', type: 'invoice_*' }, 0],
    [{ include: 'undelivered' }, 5],
    [{ include: 'undelivered', type: 'invoice.*' }, 2],
    [{ include: 'all' }, 8],
    [{ include: 'all', since: '2999-01-01T00:00:00Z' }, 0],
  ]) {
    const answer = await api.post('/v1/replays', { endpoint_id: shop.id, dry_run: true, ...wanted });
    expect(answer).toMatchObject({ status: 200, body: { id: null, include: wanted.include, total } });
  }
  expect(await api.list('/v1/replays', { tenant_id })).toEqual([]);
  expect(shop.hook.received).toHaveLength(sent);

  shop.hook.answerWith(({ headers }, response) => response.writeHead(headers['webhook-id'] === late ? 500 : 204).end());
  await api.ok('POST', `${shop.path}/enable`);
  expect(await finished((await shop.replay({ include: 'all' })).id)).toMatchObject({
    total: 8,
    succeeded: 7,
    failed: 1,
  });
  expect(idsOf(shop.hook.received)).toContain(early.id);
  expect(await shop.deadLetters()).toMatchObject([{ event_id: late, reason: 'exhausted' }]);
});

it.concurrent("goes at the endpoint's pace, lets live events by, and stops when cancelled", async () => {
  const tenant_id = uniqueName();
  const events = Array.from({ length: 1000 }, () => ({ tenant_id, type: 'invoice.paid', data: {} }));
  await api.ok('POST', '/v1/events/batch', { events });
  const shop = await customer({ max_concurrency: 2 }, tenant_id);
  shop.hook.answerWith({ status: 204, delayMs: 200 });
  const { id, total } = await shop.replay({ include: 'all' });
  expect(total).toBe(1000);

  await shop.hook.requests(25);
  const [live] = await shop.publish();
  const before = shop.hook.received.length;
  expect(shop.hook.received.indexOf(await shop.hook.requestFor(live)) - before).toBeLessThan(30);

  expect((await api.delete(`/v1/replays/${id}`)).body).toMatchObject({ status: 'cancelled', total: 1000 });
  const started = (await shop.deliveries()).length - 1;
  expect(started - before).toBeLessThan(60);
  await eventually(async () => expect((await api.get(`/v1/replays/${id}`)).body.succeeded).toBe(started));
  expect(await shop.deliveries()).toHaveLength(started + 1);
});

it.concurrent('refuses bad requests, and shows or changes nothing for the wrong key', async () => {
  const shop = await customer();
  await shop.publish();
  const [delivery] = await shop.deliveries();
  const replay = await shop.replay({});
  const keyOf = async (role, tenant_id) => api.as((await api.ok('POST', '/v1/keys', { role, tenant_id })).key);
  const stranger = await keyOf('tenant', (await customer()).tenant_id);
  const reader = await keyOf('read', shop.tenant_id);
  for (const [method, path, body] of [
    ...['pause', 'disable', 'enable'].map((verb) => ['POST', `${shop.path}/${verb}`]),
    ...['replay', 'cancel'].map((verb) => ['POST', `/v1/deliveries/${delivery.id}/${verb}`]),
    ...['GET', 'DELETE'].map((verb) => [verb, `/v1/replays/${replay.id}`]),
    ...['replays', 'dead-letters'].map((list) => ['GET', `/v1/${list}?tenant_id=${shop.tenant_id}`]),
    ['POST', '/v1/replays', { endpoint_id: shop.id }],
  ]) {
    const answers = await Promise.all(
      [api.as(undefined), stranger, reader].map((as) => as.request(method, path, body)),
    );
    expect([method, path, ...answers.map(({ status }) => status)]).toEqual([
      ...[method, path, 401, 404, method === 'GET' ? 200 : 403],
    ]);
  }
  expect(await stranger.list('/v1/replays')).toEqual([]);
  expect(await stranger.list('/v1/dead-letters')).toEqual([]);

  const second = await shop.replay({});
  expect((await reader.list('/v1/replays', { limit: '1' })).map(({ id }) => id)).toEqual([second.id, replay.id]);
  const backwards = { endpoint_id: shop.id, since: '2026-02-01T00:00:00Z', until: '2026-01-01T00:00:00Z' };
  expect((await api.post('/v1/replays', backwards)).body.errors).toMatchObject([{ path: 'until' }]);
  await api.ok('DELETE', shop.path);
  expect((await api.post(`/v1/deliveries/${delivery.id}/replay`)).body.code).toBe('endpoint_deleted');
  expect((await api.post(`${shop.path}/enable`)).status).toBe(404);
});
