import { holdRetention } from '#surehook/ledger';
import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { subscribe } from './subscriber';

let surehook, api, receiver;
beforeAll(async () => {
  const env = { SUREHOOK_MAX_AGE: '10s', SUREHOOK_RETENTION: '3s', SUREHOOK_RETRY_SCHEDULE: '1h' };
  [surehook, receiver] = await Promise.all([startSurehook({ env }), startReceiver()]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

const stored = async (tenant_id) => (await api.list('/v1/events', { tenant_id })).map(({ sequence }) => sequence);

it.concurrent('expires a run that waits in a tier', async () => {
  const { publish, delivery } = await subscribe(surehook, receiver.at().answerWith(500));
  await delivery(await publish(), { status: 'dead', reason: 'expired', attempt_count: 1 });
});

it.concurrent('expires a run that waits in the backlog', async () => {
  const { path, publish, delivery, backlogIs } = await subscribe(surehook, receiver.at());
  await api.ok('POST', `${path}/pause`);
  await delivery(await publish(), { status: 'dead', reason: 'expired', attempt_count: 0 });
  await backlogIs(0);
});

it.concurrent('prunes finished events, spares a pending one, and goes on counting', async () => {
  const { tenant_id, hook, publish, publishMany } = await subscribe(surehook, receiver.at().answerWith(500, 204));
  await hook.requestFor((await publish()).id);
  await publishMany(20);
  await eventually(async () => expect(await stored(tenant_id)).toEqual([1]));
  await eventually(async () => expect(await stored(tenant_id)).toEqual([]));
  expect((await publish()).sequence).toBe(22);
});

it.concurrent('prunes a finished replay and its items with their events', async () => {
  const { tenant_id, endpoint, publish, delivery } = await subscribe(surehook, receiver.at().answerWith(500, 204));
  const event = await publish();
  await delivery(event, { status: 'pending', attempt_count: 1 });
  const { id } = await api.ok('POST', '/v1/replays', { endpoint_id: endpoint.id, include: 'undelivered' });
  const items = () =>
    surehook.sql('SELECT FROM surehook.replay_items JOIN surehook.endpoints p USING (endpoint) WHERE p.id = $1', [
      endpoint.id,
    ]);
  await eventually(async () => expect(await items()).toHaveLength(1));
  await eventually(async () => expect((await api.get(`/v1/replays/${id}`)).status).toBe(404));
  await eventually(async () => expect([await stored(tenant_id), await items()]).toEqual([[], []]));
});

it.concurrent.each(['dead', 'undelivered', 'all'])(
  'spares expired events until a replay of %s has sent them',
  async (include) => {
    const { tenant_id, endpoint, hook, path, publishMany } = await subscribe(surehook, receiver.at(), {
      rate_limit: 40,
    });
    await api.ok('POST', `${path}/pause`);
    await publishMany(200);
    // Without the hold, a slow machine could lose the dead letters before the replay is asked for.
    const holder = await surehook.database.pool.connect();
    await holder.query('BEGIN');
    const [{ number }] = await surehook.sql('SELECT endpoint AS number FROM surehook.endpoints WHERE id = $1', [
      endpoint.id,
    ]);
    await holdRetention(holder, number);
    await api.ok('POST', `${path}/disable`);
    const expired = `SELECT FROM surehook.deliveries WHERE endpoint = $1 AND updated_at < now() - interval '3s'`;
    await eventually(async () => expect(await surehook.sql(expired, [number])).toHaveLength(200));
    await api.ok('POST', `${path}/enable`);
    const { id, total } = await api.ok('POST', '/v1/replays', { endpoint_id: endpoint.id, include });
    holder.release(true);

    expect(total).toBe(200);
    await eventually(async () => {
      expect(await api.ok('GET', `/v1/replays/${id}`)).toMatchObject({ status: 'done', total: 200, succeeded: 200 });
    });
    expect(new Set(hook.received.map(({ headers }) => headers['webhook-id'])).size).toBe(200);
    await eventually(async () => expect(await stored(tenant_id)).toEqual([]));
  },
);
