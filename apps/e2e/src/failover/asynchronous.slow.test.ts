import { uniqueName } from '#surehook/testing';
import { allReach, holdAnswers, idsAt, startSite } from './site';

let site, api, postgres, receiver;
beforeAll(async () => {
  site = await startSite();
  ({ api, postgres, receiver } = site);
});
afterAll(() => site.stop());

it('does not take the successes of events that an asynchronous standby lacked for those of new events', async () => {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  const endpoint = await api.createEndpoint({ tenant_id, url: hook.url });
  await allReach(hook, await site.publish(tenant_id, 1));
  await site.settled();
  const failOver = await site.setbacks['an asynchronous failover']();

  const answer = holdAnswers(hook);
  await allReach(hook, await site.publish(tenant_id, 10));
  await postgres.primary.kill();
  await site.causingFacts(10, () => answer(204));
  await failOver();
  const fresh = await site.publish(tenant_id, 30);

  await site.settled();
  expect(idsAt(hook)).toEqual(expect.arrayContaining(fresh));
  expect(await api.list('/v1/deliveries', { endpoint_id: endpoint.id, status: 'succeeded' })).toHaveLength(31);
});
