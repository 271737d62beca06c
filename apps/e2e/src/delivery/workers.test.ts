import { answering, kafka, surehook, useWorkersInstall, worker } from './workers-install';

useWorkersInstall();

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
