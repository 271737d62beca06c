import { eventually, uniqueName } from '#surehook/testing';
import { allReach, holdAnswers, idsAt, startSite } from './site';

let site, api, postgres, receiver;
beforeAll(async () => {
  site = await startSite();
  ({ api, postgres, receiver } = site);
});
afterAll(() => site.stop());

it('sends nobody the events that take the place of commits which a synchronous standby never got', async () => {
  const [tenant_id, orders, salaries] = [uniqueName(), receiver.at(), receiver.at()];
  await api.createEndpoint({ tenant_id, url: orders.url, event_types: ['order.shipped'] });
  await api.createEndpoint({ tenant_id, url: salaries.url, event_types: ['salary.paid'] });
  const shipped = await site.publish(tenant_id, 1, 'order.shipped');
  await site.settled();
  await postgres.addStandby('synchronous');

  postgres.link.cut();
  const hanging = site.publish(tenant_id, 10, 'order.shipped').catch((error) => error.message);
  // The relay is sent a commit as soon as it is on the primary's disk, while the commit itself waits for the standby.
  const sentToRelay = `
    SELECT FROM pg_stat_replication WHERE sent_lsn >= pg_current_wal_flush_lsn() AND EXISTS (
      SELECT FROM pg_stat_activity JOIN pg_locks USING (pid)
      WHERE wait_event = 'SyncRep' AND relation = 'surehook_ingest.events'::regclass AND mode = 'RowExclusiveLock')`;
  await eventually(async () => expect(await postgres.sql(sentToRelay, site.surehook.database.name)).toHaveLength(1));
  await site.failOver();
  expect(await hanging).toContain('gave 503');
  const paid = await site.publish(tenant_id, 10, 'salary.paid');

  await allReach(salaries, paid);
  await site.settled();
  expect([idsAt(orders), idsAt(salaries)]).toEqual([shipped, paid.sort()]);
});

it("sends a tenant none of another's events after a restore under the same Kafka prefix", async () => {
  const [acme, globex, failing, hook] = [uniqueName(), uniqueName(), receiver.at(), receiver.at()];
  await site.publish(acme, 1);
  const restore = await site.setbacks['a restore']();

  const number = await site.numberOf(await api.createEndpoint({ tenant_id: acme, url: failing.url }));
  const answer = holdAnswers(failing);
  const lost = await site.publish(acme, 5);
  await allReach(failing, lost);
  await restore();
  expect(await site.numberOf(await api.createEndpoint({ tenant_id: globex, url: hook.url }))).toBe(number);
  await site.publish(acme, 5);
  // Their retries now name globex's endpoint and acme's new events.
  await site.causingFacts(5, () => answer(500));
  await site.settled();
  expect([idsAt(hook), idsAt(failing)]).toEqual([[], lost.sort()]);

  const own = await site.publish(globex, 5);
  await site.settled();
  expect([idsAt(hook), idsAt(failing)]).toEqual([own.sort(), lost]);
  expect((await api.get('/metrics')).text).toMatch(/^surehook_stale_records_total\S* [1-9]/m);
});
