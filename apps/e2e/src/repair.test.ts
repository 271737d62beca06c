import { GROUPS } from '#surehook/topics';
import { RETRY_TIERS } from '#surehook/domain';
import { eventually } from '#surehook/testing';
import {
  allSettled,
  api,
  audit,
  caughtUp,
  customer,
  idsOf,
  kafka,
  lag,
  surehook,
  useRepairInstall,
  without,
} from './repair-install';

useRepairInstall();

it('reports exactly the records that Kafka lost, and repair delivers them', async () => {
  const shop = await customer();
  const delivered = await shop.publish(10);
  await shop.hook.requests(10);
  shop.hook.answerWith(500);
  const retries = await shop.publish(4);
  await eventually(async () =>
    expect((await shop.deliveries({ status: 'pending' })).map((each) => each.attempt_count)).toEqual([1, 1, 1, 1]),
  );
  await caughtUp(GROUPS.scheduler, kafka.topics.facts);

  const { untried, spared } = await without('delivery', async () => {
    shop.hook.answerWith(204);
    const untried = await shop.publish(7);
    const [replayed] = await shop.deliveries({ event_id: delivered[0] });
    const [cancelled] = await shop.deliveries({ event_id: untried.pop() });
    await api.ok('POST', `/v1/deliveries/${replayed.id}/replay`);
    await api.ok('POST', `/v1/deliveries/${cancelled.id}/cancel`);
    await eventually(async () => (await lag(GROUPS.delivery, kafka.topics.deliveries)) === 9);
    const tiers = RETRY_TIERS.map(({ name }) => kafka.topics.retry(name));
    for (const topic of [kafka.topics.deliveries, ...tiers]) await kafka.deleteRecords(topic);
    return { untried, spared: await shop.publish(3) };
  });

  await eventually(async () => expect((await api.get('/v1/audit')).body.missing).toBe(4 + 6 + 2));
  expect(await audit()).toMatchObject({ code: 1, owed: 24, missing: 12 });
  expect(idsOf(shop.hook.received)).toEqual([...delivered, ...retries, ...spared].sort());
  const sent = shop.hook.received.length;
  await audit('--repair');
  await allSettled();
  expect(idsOf(shop.hook.received.slice(sent))).toEqual([...retries, ...untried, delivered[0]].sort());
  expect(await audit()).toMatchObject({ code: 0, owed: 24, succeeded: 23, cancelled: 1, missing: 0 });
});

it('finishes a bulk replay across a crash, sending each once', async () => {
  const shop = await customer({ before: 150 });
  const { id } = await api.ok('POST', '/v1/replays', { endpoint_id: shop.id, include: 'all' });
  await shop.hook.requests(1);
  await surehook.service('recovery').kill();
  expect(shop.hook.received.length).toBeLessThan(150);
  await surehook.service('recovery').start();
  await eventually(async () =>
    expect((await api.get(`/v1/replays/${id}`)).body).toMatchObject({ status: 'done', total: 150, succeeded: 150 }),
  );
  expect(idsOf(shop.hook.received)).toEqual(shop.earlier.sort());
});

it('repairs by itself as soon as a lost slot is replaced', async () => {
  const shop = await customer();
  const ids = await without('relay', async () => {
    const ids = await shop.publish(50);
    const drop =
      'SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE database = current_database()';
    await eventually(() => surehook.sql(drop));
    return ids;
  });
  await allSettled();
  expect(idsOf(shop.hook.received)).toEqual(ids.sort());
});
