import { eventually } from '#surehook/testing';
import { idsOf } from './subscriber';
import { answering, surehook, useWorkersInstall, worker } from './workers-install';

useWorkersInstall();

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
