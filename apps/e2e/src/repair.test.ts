import { GROUPS, Kafka } from '#surehook/topics';
import { RETRY_TIERS } from '#surehook/domain';
import { Settings } from '#surehook/runtime';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';

let surehook, api, receiver, kafka;

beforeAll(async () => {
  const services = ['control ingest recovery', 'relay', 'delivery scheduler', 'history'];
  const env = { SUREHOOK_RETRY_SCHEDULE: '10s,1h', SUREHOOK_REPAIR_INTERVAL: '1d' };
  [surehook, receiver] = await Promise.all([startSurehook({ services, env }), startReceiver()]);
  api = surehook.api;
  kafka = new Kafka(new Settings(surehook.env));
});
afterAll(() => Promise.all([surehook.stop(), receiver.close(), kafka.close()]));

const idsOf = (requests) => requests.map(({ headers }) => headers['webhook-id']).sort();
const audit = async (...flags) => {
  const { code, stdout } = await surehook.cli('audit', '--json', ...flags);
  return { code, ...JSON.parse(stdout) };
};
const lag = (group, topic) => kafka.groupLag(kafka.group(group), topic);
const caughtUp = (group, topic) => eventually(async () => (await lag(group, topic)) === 0);
const allSettled = () =>
  eventually(async () => expect((await api.get('/v1/audit')).body).toMatchObject({ pending: 0, missing: 0 }));

async function customer({ before = 0 } = {}) {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  const publish = async (count) => {
    const events = Array(count).fill({ tenant_id, type: 'invoice.paid', data: {} });
    return (await api.ok('POST', '/v1/events/batch', { events })).data.map(({ id }) => id);
  };
  const earlier = before ? await publish(before) : [];
  const { id } = await api.createEndpoint({ tenant_id, url: hook.url });
  const deliveries = (query) => api.list('/v1/deliveries', { endpoint_id: id, ...query });
  const backlog = (count) =>
    eventually(async () => (await api.get(`/v1/endpoints/${id}`)).body.health.backlog === count);
  return {
    id,
    hook,
    earlier,
    publish,
    deliveries,
    backlog,
    post: (verb) => api.ok('POST', `/v1/endpoints/${id}/${verb}`),
  };
}

async function without(service, work) {
  await surehook.service(service).terminate();
  try {
    return await work();
  } finally {
    await surehook.service(service).start();
  }
}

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

describe('with repair running every second', () => {
  let repairer;
  beforeAll(async () => (repairer = await surehook.add('recovery', { SUREHOOK_REPAIR_INTERVAL: '1s' })));

  const metric = async (name) => {
    const text = await (await fetch(`${repairer.url}/metrics`)).text();
    return Number(new RegExp(`^surehook_${name} (.*)$`, 'm').exec(text)[1]);
  };
  /** Two, since one may have begun already. */
  async function wholePass() {
    for (let ended = 0; ended < 2; ended++) {
      const since = Date.now() / 1000;
      await eventually(async () => (await metric('repair_last_success_timestamp_seconds')) > since);
    }
  }

  it('covers a topic whose offsets went backwards, and facts lost after a wait in the backlog', async () => {
    const [shop, paused] = await Promise.all([customer(), customer()]);
    await paused.post('pause');
    const parked = await paused.publish(5);
    await paused.backlog(5);
    await wholePass();

    const lost = await without('history', async () => {
      await paused.post('enable');
      await paused.backlog(0);
      return without('delivery', async () => {
        const lost = await shop.publish(20);
        await eventually(async () => (await lag(GROUPS.delivery, kafka.topics.deliveries)) === 20);
        await kafka.deleteTopics([kafka.topics.deliveries, kafka.topics.facts]);
        await eventually(async () => !(await kafka.describeCluster()).topics.includes(kafka.topics.facts));
        await eventually(() => kafka.createTopics());
        return lost;
      });
    });
    await allSettled();
    expect(idsOf(shop.hook.received)).toEqual(lost.sort());
    expect(idsOf(paused.hook.received)).toEqual([...parked, ...parked].sort());
    expect(await metric('repaired_deliveries_total')).toBe(25);
  });

  it('finds none among the parked, the slow, the waiting and the unprojected', async () => {
    const [paused, hanging, failing, healthy] = await Promise.all([customer(), customer(), customer(), customer()]);
    const runs = () => surehook.sql('SELECT count(*) FROM surehook.replay_items');
    const before = await runs();
    hanging.hook.answerWith('hang');
    failing.hook.answerWith(500);
    await paused.post('pause');
    await Promise.all([hanging.publish(30), failing.publish(10), ...[1, 2, 3, 4, 5].map(() => paused.publish(1000))]);
    await paused.backlog(5000);

    await without('history', async () => {
      await healthy.publish(100);
      await healthy.hook.requests(100);
      const found = await audit('--repair');
      expect(found).toMatchObject({ code: 0, missing: 0, waiting_for: 'history' });
      expect(found.undecided).toBeGreaterThanOrEqual(100);
    });
    await wholePass();
    expect(await audit()).toMatchObject({ code: 0, missing: 0, pending: 5040 });
    expect(await runs()).toEqual(before);
    expect(healthy.hook.received).toHaveLength(100);
  });
});
