import { Webhook } from 'standardwebhooks';
import { eventually, uniqueName } from '#surehook/testing';
import { allReach, holdAnswers, idsAt, startSite } from './site';

let site, api, receiver;
beforeAll(async () => {
  site = await startSite({ services: ['control ingest delivery scheduler history recovery', 'relay'] });
  ({ api, receiver } = site);
});
afterAll(() => site.stop());

async function customer(fields = {}) {
  const [tenant_id, hook] = [fields.tenant_id ?? uniqueName(), receiver.at()];
  const endpoint = await api.createEndpoint({ tenant_id, url: hook.url, ...fields });
  const path = `/v1/endpoints/${endpoint.id}`;
  const read = () => api.ok('GET', path);
  return {
    ...endpoint,
    hook,
    read,
    number: await site.numberOf(endpoint),
    publish: (count, type = undefined) => site.publish(tenant_id, count, type),
    change: (change) => api.ok('PATCH', path, change),
    post: (verb) => api.ok('POST', `${path}/${verb}`, {}),
    deliveries: () => api.list('/v1/deliveries', { endpoint_id: endpoint.id }),
    backlogIs: (count) => eventually(async () => expect((await read()).health.backlog).toBe(count)),
  };
}

async function heirOf(predecessor) {
  const heir = await customer();
  expect(heir.number).toBe(predecessor.number);
  return heir;
}

const HEALTHY = { status: 'enabled', health: { failure_streak: 0, last_status_code: null } };

describe.each(['an asynchronous failover', 'a restore'])('after %s', (setback) => {
  const mark = () => site.setbacks[setback]();

  it("uses the URL, secret and routes of the tenant that now has a feed's and an endpoint's number", async () => {
    const goBack = await mark();
    const acme = await customer({ event_types: ['order.*'] });
    const lost = await acme.publish(3, 'order.shipped');
    await allReach(acme.hook, lost);
    await goBack();

    const globex = await heirOf(acme);
    const own = await globex.publish(3, 'salary.paid');
    await site.settled();
    expect([idsAt(acme.hook), idsAt(globex.hook)]).toEqual([lost.sort(), own.sort()]);
    for (const { body, headers } of globex.hook.received) new Webhook(globex.secret).verify(body, headers);
  });

  it('follows the change that now has the version of a lost one', async () => {
    const [acme, abandoned, current] = [await customer(), receiver.at(), receiver.at()];
    await acme.publish(1);
    await site.settled();
    const goBack = await mark();
    await acme.change({ url: abandoned.url, event_types: ['order.*'] });
    const lost = await acme.publish(1, 'order.shipped');
    await allReach(abandoned, lost);
    await goBack();

    await acme.change({ url: current.url, event_types: ['salary.*'] });
    await acme.publish(1, 'order.shipped');
    const paid = await acme.publish(1, 'salary.paid');
    await site.settled();
    expect([idsAt(abandoned), idsAt(current)]).toEqual([lost, paid]);
  });

  it('goes back to the URL that a lost change had replaced', async () => {
    const [acme, abandoned] = [await customer(), receiver.at()];
    const goBack = await mark();
    await acme.change({ url: abandoned.url });
    const lost = await acme.publish(1);
    await allReach(abandoned, lost);
    await goBack();

    const fresh = await acme.publish(1);
    await site.settled();
    expect([idsAt(abandoned), idsAt(acme.hook)]).toEqual([lost, fresh]);
  });

  it.each([410, 500])('holds an old %i against nobody, nor does `rebuild`', async (status) => {
    const goBack = await mark();
    const acme = await customer();
    const answer = holdAnswers(acme.hook);
    await allReach(acme.hook, await acme.publish(3));
    await goBack();
    const globex = await heirOf(acme);
    const own = await globex.publish(3);
    await allReach(globex.hook, own);

    await site.causingFacts(3, () => answer(status));
    const isBlameless = async () => {
      await site.settled();
      expect(await globex.read()).toMatchObject(HEALTHY);
      const succeeded = { status: 'succeeded', attempt_count: 1, last_status_code: 204 };
      expect(await globex.deliveries()).toMatchObject(Array(3).fill(succeeded));
    };
    await isBlameless();
    expect(await site.surehook.cli('rebuild')).toMatchObject({ code: 0 });
    await isBlameless();
    expect(await api.list('/v1/events', { tenant_id: '_surehook' })).toEqual([]);
    expect(globex.hook.received).toHaveLength(3);
  });

  it("does not make an endpoint wait for its predecessor's Retry-After", async () => {
    const goBack = await mark();
    const acme = await customer();
    acme.hook.answerWith({ status: 429, headers: { 'retry-after': '3600' } });
    await site.causingFacts(1, () => acme.publish(1));
    await acme.publish(1);
    await acme.backlogIs(1);
    await goBack();

    const globex = await heirOf(acme);
    await allReach(globex.hook, await globex.publish(3));
    expect(acme.hook.received).toHaveLength(1);
  });

  it('parks new jobs whose numbers old jobs have too, and sends each once', async () => {
    const acme = await customer();
    await acme.publish(1);
    await site.settled();
    const goBack = await mark();
    const answer = holdAnswers(acme.hook);
    await allReach(acme.hook, await acme.publish(5));
    await goBack();

    await acme.post('pause');
    const fresh = await acme.publish(5);
    await site.causingFacts(5, () => answer(500));
    await acme.backlogIs(5);
    acme.hook.received.length = 0;
    await acme.post('enable');
    await site.settled();
    expect([idsAt(acme.hook), acme.hook.received.length]).toEqual([fresh.sort(), 5]);
    await acme.backlogIs(0);
  });

  it('lets no lost replay or cancellation stand for a new run of the same number', async () => {
    const acme = await customer();
    await acme.publish(1);
    await site.settled();
    await acme.post('pause');
    const [waiting] = await acme.publish(1);
    await acme.backlogIs(1);
    const [toCancel, toReplay] = (await acme.deliveries()).map(({ id }) => `/v1/deliveries/${id}`);
    const goBack = await mark();
    await site.causingFacts(1, () => api.ok('POST', `${toCancel}/cancel`, {}));
    const answer = holdAnswers(acme.hook);
    await acme.post('enable');
    await api.ok('POST', `${toReplay}/replay`, {});
    await acme.hook.requests(2);
    await goBack();

    await api.ok('POST', `${toReplay}/replay`, {});
    await site.causingFacts(1, () => answer(400));
    expect(await site.surehook.cli('rebuild')).toMatchObject({ code: 0 });
    await acme.post('enable');
    await site.settled();
    expect(await acme.deliveries()).toMatchObject(Array(2).fill({ status: 'succeeded', last_status_code: 204 }));
    expect(idsAt(acme.hook)).toContain(waiting);
  });
});

it('repairs at once the events that were accepted between a promotion and the new slot', async () => {
  const [acme, { postgres, surehook }] = [await customer(), site];
  await site.settled();
  await postgres.addStandby('synchronous');
  await surehook.service('relay').terminate();
  await site.failOver();

  // Making a slot waits for the transactions that are open.
  const open = await surehook.database.pool.connect();
  await open.query('BEGIN; SELECT pg_current_xact_id()');
  const [{ now }] = await surehook.sql('SELECT now()');
  surehook.service('relay').spawn();
  await eventually(async () => expect(await postgres.sql('SELECT FROM pg_replication_slots')).toHaveLength(1));
  const early = await acme.publish(3);
  const passBegan = `SELECT FROM pg_stat_activity WHERE query_start > $1 AND query LIKE '%confirmed_flush_lsn >= $2'`;
  await eventually(async () => expect(await surehook.sql(passBegan, [now])).not.toEqual([]));
  const late = await acme.publish(3);
  await open.query('COMMIT').finally(() => open.release());

  await allReach(acme.hook, [...early, ...late]);
});

it('repairs events whose sequences a pass had read before the failover', async () => {
  const [acme, { postgres, surehook }] = [await customer(), site];
  await acme.publish(1);
  await site.settled();
  const failOver = await site.setbacks['an asynchronous failover']();
  await surehook.service('relay').terminate();
  await acme.publish(5);
  // A restart sets off a pass, which finds those five unsent and waits for the relay.
  await postgres.primary.stop();
  await postgres.primary.start();
  const passBegan = `SELECT FROM pg_stat_activity WHERE query LIKE '%confirmed_flush_lsn >= $2'`;
  await eventually(async () => expect(await postgres.sql(passBegan)).not.toEqual([]));
  await failOver();

  const fresh = await acme.publish(3);
  await surehook.service('relay').start();
  await allReach(acme.hook, fresh);
});
