import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { subscribe } from './subscriber';

let surehook, receiver;
beforeAll(async () => {
  [surehook, receiver] = await Promise.all([startSurehook({ env: { SUREHOOK_RETENTION: '5s' } }), startReceiver()]);
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

it('prunes 50,000 finished events under traffic, and still delivers the one that is pending', async () => {
  const busy = await subscribe(surehook, receiver.at(), { event_types: ['invoice.*'] });
  const waiting = await subscribe(surehook, receiver.at(), { tenant_id: busy.tenant_id, event_types: ['rare'] });
  await surehook.api.ok('POST', `${waiting.path}/pause`);
  const pending = await waiting.publish({ type: 'rare' });
  await busy.publishMany(50_000);
  await busy.hook.requests(50_000, 200_000);

  const live = await subscribe(surehook, receiver.at());
  const oldRows = async (table) =>
    (await surehook.sql(`SELECT count(*)::int FROM surehook.${table} WHERE sequence BETWEEN 5000 AND 50001`))[0].count;
  let slowestMs = 0;
  await eventually(async () => {
    const sentAt = Date.now();
    slowestMs = Math.max(slowestMs, (await live.hook.requestFor((await live.publish()).id)).at - sentAt);
    expect(await Promise.all(['events', 'deliveries', 'attempts'].map(oldRows))).toEqual([0, 0, 0]);
  });
  expect(slowestMs).toBeLessThan(5000);
  const left = await surehook.api.list('/v1/events', { tenant_id: busy.tenant_id });
  expect(left.map(({ id }) => id)).toEqual([pending.id]);

  await surehook.api.ok('POST', `${waiting.path}/enable`);
  await waiting.hook.requestFor(pending.id);
}, 400_000);
