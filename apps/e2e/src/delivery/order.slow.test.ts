import { Settings } from '#surehook/runtime';
import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { Kafka } from '#surehook/topics';
import { subscribe } from './subscriber';

let surehook, api, receiver, kafka;
beforeAll(async () => {
  const env = {
    SUREHOOK_RETRY_SCHEDULE: '100ms,1h',
    SUREHOOK_CLIENT_ERROR_ATTEMPTS: '1',
    SUREHOOK_REPAIR_INTERVAL: '1d',
    SUREHOOK_KAFKA_SESSION_TIMEOUT: '3s',
  };
  const services = ['control ingest relay history recovery', 'delivery scheduler'];
  [surehook, receiver] = await Promise.all([startSurehook({ env, services }), startReceiver()]);
  [api, kafka] = [surehook.api, new Kafka(new Settings(surehook.env))];
});
afterAll(() => Promise.all([kafka.close(), surehook.stop(), receiver.close()]));

const worker = () => surehook.service('delivery');
const idOf = ({ headers }) => headers['webhook-id'];
const numbered = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n + 1}`);

async function producingJobs(count, cause) {
  const topic = kafka.topics.deliveries;
  const produced = async () => [...(await kafka.endOffsets(topic)).values()].reduce((sum, end) => sum + end);
  const before = await produced();
  await cause();
  await eventually(async () => (await produced()) >= before + count);
}

async function losingJobs(count, publish) {
  await producingJobs(count, publish);
  await kafka.deleteRecords(kafka.topics.deliveries);
}

/** An event's subject is the letter of its id, and `n` stands for none. The receiver answers as `statuses` says. */
async function ordered(ordering, statuses = {}) {
  const accepted = [];
  const answers = { delayMs: 0 };
  const hook = receiver.at().answerWith((request, response) => {
    const status = statuses[idOf(request)] ?? 204;
    if (status === 204) accepted.push(idOf(request));
    setTimeout(() => response.writeHead(status).end(), answers.delayMs);
  });
  const subscriber = await subscribe(surehook, hook, { ordering });
  const { tenant_id } = subscriber;
  const event = (id) => ({ tenant_id, id, type: 'invoice.paid', subject: id[0] === 'n' ? undefined : id[0], data: {} });
  return {
    ...subscriber,
    accepted,
    answers,
    statuses,
    send: (...ids) => api.ok('POST', '/v1/events/batch', { events: ids.map(event) }),
    accepts: (count) => hook.until(() => accepted.length >= count),
    shows: (id, expected) => subscriber.delivery({ id }, expected),
    stuck: (id) => subscriber.delivery({ id }, { waiting_on: 'retry', attempt_count: 2 }),
  };
}

it('holds one subject behind a failure, says for what, and goes on in order once that is skipped', async () => {
  const shop = await ordered('subject', { a1: 500, n1: 500 });
  expect(shop.endpoint.ordering).toBe('subject');
  await shop.send('a1', 'n1', 'a2', 'b1', 'a3', 'a4', 'b2', 'n2');
  const first = await shop.stuck('a1');
  await Promise.all([shop.accepts(3), shop.stuck('n1'), shop.backlogIs(3)]);
  const second = await shop.shows('a2', { waiting_on: 'order', waiting_for: first.id, attempt_count: 0 });
  await eventually(async () => expect((await api.ok('GET', shop.path)).health.waiting_on).toBe('order'));
  expect((await api.get('/v1/audit')).body).toMatchObject({ missing: 0 });
  const shown = await surehook.cli('events', 'a4', '--tenant', shop.tenant_id);
  expect(shown.stdout).toContain(`behind ${first.id}`);

  // One from the middle lets nothing pass.
  await api.ok('POST', `/v1/deliveries/${second.id}/cancel`);
  await shop.backlogIs(2);
  expect(shop.accepted.toSorted()).toEqual(['b1', 'b2', 'n2']);
  await api.ok('POST', `/v1/deliveries/${first.id}/cancel`);
  await shop.accepts(5);
  expect(shop.accepted.slice(3)).toEqual(['a3', 'a4']);
  await shop.shows('a4', { status: 'succeeded', waiting_for: null });
  await shop.backlogIs(0);
});

it('orders a whole endpoint but for tests, goes on after a dead letter, and replays in order', async () => {
  const shop = await ordered('endpoint', { a1: 500, c1: 500 });
  const later = ['n1', 'b1', ...numbered('d', 30)];
  await shop.send('a1', 'c1', ...later);
  const first = await shop.stuck('a1');
  await api.ok('POST', `${shop.path}/test`, {});
  await shop.accepts(1);
  await shop.shows('n1', { waiting_for: first.id });

  shop.accepted.length = 0;
  delete shop.statuses.a1;
  await api.ok('POST', `/v1/deliveries/${first.id}/replay`);
  const second = await shop.stuck('c1');
  shop.statuses.c1 = 400;
  await api.ok('POST', `/v1/deliveries/${second.id}/replay`);
  await shop.shows('c1', { status: 'dead' });
  await shop.shows('d30', { status: 'succeeded' });
  expect(shop.accepted.splice(0)).toEqual(['a1', ...later]);

  delete shop.statuses.c1;
  await api.ok('POST', '/v1/replays', { endpoint_id: shop.endpoint.id, include: 'all', type: 'invoice.paid' });
  await shop.accepts(34);
  expect(shop.accepted).toEqual(['a1', 'c1', ...later]);
});

it('takes in the pending work when it is switched on, and frees it when it is narrowed or switched off', async () => {
  const shop = await ordered('none', { a1: 500 });
  await shop.send('a1', 'a2');
  const first = await shop.stuck('a1');
  await shop.accepts(1);
  expect((await surehook.cli('endpoints', 'update', shop.endpoint.id, '--ordering', 'endpoint')).code).toBe(0);
  await shop.send('a3', 'b1');
  await shop.backlogIs(2);
  await shop.shows('b1', { waiting_for: first.id });
  await api.ok('PATCH', shop.path, { ordering: 'subject' });
  await shop.shows('b1', { status: 'succeeded' });
  await shop.shows('a3', { waiting_for: first.id, attempt_count: 0 });
  await api.ok('PATCH', shop.path, { ordering: 'none' });
  await shop.accepts(3);
  expect(shop.accepted).toEqual(['a2', 'b1', 'a3']);
  expect((await api.patch(shop.path, { ordering: 'tenant' })).status).toBe(400);
});

it('gives up what is held when its endpoint is disabled', async () => {
  const shop = await ordered('subject', { a1: 500 });
  await shop.send('a1', 'a2');
  await Promise.all([shop.stuck('a1'), shop.backlogIs(1)]);
  await api.ok('POST', `${shop.path}/disable`);
  await shop.shows('a2', { status: 'dead', reason: 'endpoint_disabled', attempt_count: 0 });
});

it('never goes back across a kill, and waits for a job that Kafka lost until repair sends it', async () => {
  const [busy, robbed] = await Promise.all([ordered('subject'), ordered('subject')]);
  const ids = numbered('a', 150);
  await busy.send(...ids);
  await busy.accepts(40);
  await worker().kill();
  await worker().start();
  await busy.shows('a150', { status: 'succeeded' });
  // Only the request that was in flight may come twice.
  expect(busy.accepted.filter((id, at) => id !== busy.accepted[at - 1])).toEqual(ids);

  await worker().terminate();
  await losingJobs(1, () => robbed.send('a1'));
  await robbed.send('a2', 'b1');
  await worker().start();
  await Promise.all([robbed.backlogIs(1), robbed.shows('b1', { status: 'succeeded' })]);
  expect(robbed.accepted).toEqual(['b1']);
  expect((await api.get('/v1/audit')).body.missing).toBe(1);
  await surehook.cli('audit', '--repair');
  await robbed.accepts(3);
  expect(robbed.accepted).toEqual(['b1', 'a1', 'a2']);
});

// After a restore, a job that is still in a worker's memory can name an event that has taken its event's numbers.
it('does not wait for the turn of a delivery that is not owed', async () => {
  const shop = await ordered('endpoint');
  await api.ok('PATCH', shop.path, { event_types: ['invoice.paid'] });
  const { sequence } = await api.publish({ tenant_id: shop.tenant_id, type: 'other' });
  await surehook.sql(
    `INSERT INTO surehook_delivery.turns (endpoint, stream, sequence, run)
     SELECT endpoint, stream, $2, 1 FROM surehook.endpoints WHERE id = $1`,
    [shop.endpoint.id, sequence],
  );
  await shop.send('a1', 'a2');
  await shop.accepts(2);
  expect(shop.accepted).toEqual(['a1', 'a2']);
});

it('fills a batch across a kill, and with the jobs that repair sends', async () => {
  const { hook, publishMany, backlogIs } = await subscribe(surehook, receiver.at(), {
    batch: { max_events: 10, max_wait: '1h' },
  });
  const events = await publishMany(4);
  await backlogIs(4);
  await worker().kill();
  await worker().start();
  events.push(...(await publishMany(6)));
  const idsIn = (requests) => requests.flatMap(({ body }) => JSON.parse(body).events.map(({ id }) => id)).sort();
  expect(idsIn(await hook.requests(1))).toEqual(events.map(({ id }) => id).sort());

  await worker().terminate();
  await losingJobs(10, async () => events.push(...(await publishMany(10))));
  // A repaired job does not wait for others, so all ten must be in Kafka before a worker sees the first.
  await producingJobs(10, () => surehook.cli('audit', '--repair'));
  await worker().start();
  await hook.until((requests) => idsIn(requests).length >= 20);
  expect(idsIn(await hook.requests(2))).toEqual(events.map(({ id }) => id).sort());
});

it('keeps the order while a second worker joins and leaves', async () => {
  const lines = await Promise.all(Array.from({ length: 4 }, () => ordered('endpoint')));
  const ids = numbered('a', 300);
  const reach = (count) => Promise.all(lines.map(({ accepts }) => accepts(count)));
  // Slow answers keep every endpoint busy through both rebalances.
  for (const line of lines) line.answers.delayMs = 100;
  await Promise.all(lines.map(({ send }) => send(...ids)));
  await reach(10);
  const second = await surehook.add('delivery');
  await eventually(async () =>
    (await (await fetch(`${second.url}/metrics`)).text()).match(/^surehook_attempts_total.* [1-9]/m),
  );
  await second.terminate();
  for (const line of lines) line.answers.delayMs = 0;
  await Promise.all(lines.map(({ shows }) => shows('a300', { status: 'succeeded' })));
  for (const { accepted } of lines) expect(accepted.filter((id, at) => id !== accepted[at - 1])).toEqual(ids);
});

it('lets what is held expire at its own age, and forgets the turns that are over', async () => {
  const shop = await ordered('subject', { a1: 500 });
  await shop.send('a1', 'a2');
  await Promise.all([shop.stuck('a1'), shop.backlogIs(1)]);
  await worker().terminate();
  await surehook.add('delivery scheduler', { SUREHOOK_MAX_AGE: '1s' });
  await shop.shows('a2', { status: 'dead', reason: 'expired', attempt_count: 0 });
  await eventually(async () => {
    expect(await surehook.sql('SELECT sequence FROM surehook_delivery.turns WHERE finished')).toEqual([]);
    expect(await surehook.sql('SELECT backlog FROM surehook_delivery.holds')).toEqual([]);
  });
});
