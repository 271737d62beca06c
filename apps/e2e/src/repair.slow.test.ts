import { GROUPS } from '#surehook/topics';
import { eventually } from '#surehook/testing';
import { allSettled, audit, customer, idsOf, kafka, lag, surehook, useRepairInstall, without } from './repair-install';

useRepairInstall();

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
