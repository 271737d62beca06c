import { KafkaClient } from '#surehook/kafka';
import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { idsOf, subscribe } from './subscriber';

let surehook, receiver, kafka;
beforeAll(async () => {
  const env = {
    SUREHOOK_RETRY_SCHEDULE: '2s,2s,2s',
    SUREHOOK_SHUTDOWN_GRACE: '2s',
    SUREHOOK_KAFKA_SESSION_TIMEOUT: '3s',
  };
  const services = ['control ingest relay history recovery', 'delivery scheduler'];
  [surehook, receiver] = await Promise.all([startSurehook({ env, services }), startReceiver()]);
  kafka = new KafkaClient({ brokers: surehook.brokers.split(',') });
});
afterAll(() => Promise.all([kafka.close(), surehook.stop(), receiver.close()]));

const answering = (answers, fields = {}) => subscribe(surehook, receiver.at().answerWith(...answers), fields);
const worker = () => surehook.service('delivery');

it('makes exactly the four attempts across restarts, and keeps a Retry-After', async () => {
  const [failing, held] = await Promise.all([
    answering([500]),
    answering([{ status: 429, headers: { 'retry-after': '3600' } }]),
  ]);
  const [event] = await Promise.all([failing.publish(), held.publish()]);
  await held.hook.requests(1);
  for (const seen of [1, 3]) {
    await failing.hook.requests(seen);
    await worker().restart('terminate');
  }
  const { attempts } = await failing.delivery(event, { status: 'dead', reason: 'exhausted' });
  expect(attempts.map(({ number }) => number)).toEqual([1, 2, 3, 4]);
  expect(failing.hook.received).toHaveLength(4);

  await held.delivery(await held.publish(), { waiting_on: 'retry_after' });
  expect(held.hook.received).toHaveLength(1);
});

it('on SIGTERM finishes a short request and leaves a hanging one to be sent again', async () => {
  const [short, hanging] = await Promise.all([answering([{ status: 204, delayMs: 1000 }]), answering(['hang', 204])]);
  const events = await Promise.all([short.publish(), hanging.publish()]);
  await Promise.all([short.hook.requests(1), hanging.hook.requests(1)]);
  const askedAt = Date.now();
  expect(await worker().terminate()).toBe(0);
  expect(Date.now() - askedAt).toBeLessThan(5500);

  await worker().start();
  await hanging.delivery(events[1], { status: 'succeeded', attempt_count: 1 });
  await short.delivery(events[0], { status: 'succeeded' });
  expect([short.hook.received.length, hanging.hook.received.length]).toEqual([1, 2]);
});

it('starts no second chain of retries from a repeated fact, and steps over junk', async () => {
  const { hook, publish, delivery } = await answering([500]);
  const event = await publish();
  await delivery(event, { status: 'pending', last_status_code: 500 });
  const topic = `${surehook.prefix}.facts`;
  const repeats = [{ topic: `${surehook.prefix}.deliveries`, shard: 0, value: '{oops' }];
  for await (const records of kafka.readAll(topic)) {
    const own = records.filter(({ value }) => value.includes(hook.url));
    repeats.push(...own.map(({ key, value }) => ({ topic, shard: Number(key), value })));
  }
  expect(repeats.length).toBeGreaterThan(1);
  await kafka.producer().send([...repeats, ...repeats]);
  await delivery(event, { status: 'dead', attempt_count: 4 });
  expect(hook.received).toHaveLength(4);
});

it('keeps to rate_limit with two workers, spending no attempt on the wait', async () => {
  await surehook.add('delivery');
  const limited = await Promise.all([1, 2].map(() => answering([204], { rate_limit: 2 })));
  await Promise.all(
    limited.map(async ({ hook, publishMany, delivery }) => {
      const last = (await publishMany(20)).at(-1);
      await delivery(last, { waiting_on: 'rate_limit' });
      const requests = await hook.requests(20);
      expect(requests[19].at - requests[0].at).toBeGreaterThan(9000);
      expect(requests[19].at - requests[0].at).toBeLessThan(14_000);
      expect(requests.map(({ headers }) => headers['surehook-attempt'])).toEqual(new Array(20).fill('1'));
    }),
  );
});

it('loses nothing, strands no row and repeats little when a worker is killed and another added under load', async () => {
  const PER_SECOND = 200;
  const busy = await Promise.all(
    [1, 2, 3, 4].map(() => answering([{ status: 204, delayMs: 20 }], { rate_limit: PER_SECOND })),
  );
  await Promise.all(busy.map(({ publishMany }) => publishMany(2000)));
  await Promise.all(busy.map(({ hook }) => hook.requests(100)));
  await worker().kill();
  await worker().start();

  for (const { hook, backlogIs } of busy) {
    await eventually(() => idsOf(hook.received).size === 2000);
    await backlogIs(0);
    expect(hook.received.length - 2000).toBeLessThan(3 * PER_SECOND);
  }
  expect(
    await surehook.sql('SELECT FROM surehook.backlog WHERE endpoint NOT IN (SELECT endpoint FROM surehook.holds)'),
  ).toEqual([]);
});
