import { eventually, uniqueName } from '#surehook/testing';
import { receiver, surehook, useSeparateServices } from './separate-services-install';

useSeparateServices();

it('loses none of 10,000 events while each service is killed', async () => {
  const { api } = surehook;
  const tenants = Array.from({ length: 5 }, () => uniqueName());
  // Some first attempts fail, so that the scheduler too has work to lose.
  const taken = new Set();
  const hook = receiver.at().answerWith(({ headers }, response) => {
    const fails = headers['surehook-attempt'] === '1' && headers['webhook-id'].endsWith('-0');
    if (!fails) taken.add(headers['webhook-id']);
    response.writeHead(fails ? 500 : 204).end();
  });
  for (const tenant_id of tenants) await api.createEndpoint({ tenant_id, url: hook.url });

  let batches = 0;
  const publishBatch = () => {
    const batch = batches++;
    const event = (_, i) => ({ tenant_id: tenants[batch % 5], id: `${batch}-${i}`, type: 'invoice.paid', data: i });
    return eventually(() => api.ok('POST', '/v1/events/batch', { events: Array.from({ length: 100 }, event) }));
  };
  // Those that the others depend on go last, so that each is killed with events flowing through it.
  for (const name of ['control', 'recovery', 'history', 'scheduler', 'relay', 'ingest', 'delivery']) {
    const publishing = Array.from({ length: 14 }, publishBatch);
    const arrived = hook.received.length;
    await (name === 'ingest' ? Promise.race(publishing) : hook.requests(arrived + 300));
    await surehook.service(name).kill();
    surehook.service(name).spawn();
    await Promise.all(publishing);
  }
  await Promise.all([publishBatch(), publishBatch()]);

  await hook.until(() => taken.size === 10_000, 120_000);
  for (const tenant_id of tenants) {
    const feed = await eventually(() => api.list('/v1/events', { tenant_id, limit: '1000' }));
    expect(feed.map(({ sequence }) => sequence)).toEqual(Array.from({ length: 2000 }, (_, i) => i + 1));
  }
  await eventually(async () => expect(await api.list('/v1/deliveries', { status: 'pending' })).toEqual([]));
  await Promise.all(surehook.processes.map((service) => service.ready()));
  expect(surehook.logs).not.toContain('permission denied');
}, 300_000);
