import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { setTimeout as delay } from 'node:timers/promises';
import { subscribe } from './delivery/subscriber';

const EVENTS = 25_000;

let surehook, api, receiver, shop;

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([startSurehook(), startReceiver()]);
  api = surehook.api;
  shop = await subscribe(surehook, receiver.at());
  await api.ok('POST', `${shop.path}/disable`);
  const events = Array(1000).fill({ tenant_id: shop.tenant_id, type: 'invoice.paid', data: {} });
  for (let sent = 0; sent < EVENTS; sent += events.length) await api.ok('POST', '/v1/events/batch', { events });
  await eventually(async () => (await api.ok('GET', '/v1/audit')).dead === EVENTS, 120_000);
  await api.ok('POST', `${shop.path}/pause`);
}, 180_000);
afterAll(() => Promise.all([surehook.stop(), receiver.close()]));

/** Has the first statement of a count take longer than a request counts for, as in a far larger feed. */
async function withSlowCount(request) {
  const client = await surehook.database.pool.connect();
  await client.query('BEGIN; LOCK surehook_recovery.replay_items');
  const answer = request();
  const waiting =
    "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query ~ 'AS owed' AND datname = current_database()";
  await eventually(async () => (await surehook.sql(waiting)).length > 0);
  await delay(600);
  await client.query('COMMIT').finally(() => client.release());
  return answer;
}

const replay = (fields) => api.ok('POST', '/v1/replays', { endpoint_id: shop.endpoint.id, ...fields });
const reaches = (id, fields) =>
  eventually(async () => expect(await api.ok('GET', `/v1/replays/${id}`)).toMatchObject(fields), 120_000);

it.each(['dead', 'all'])(
  'answers before it has counted a replay of %s, and then finishes the count',
  async (include) => {
    const started = await withSlowCount(() => replay({ include }));
    expect(started.counting).toBe(true);
    expect(started.total).toBeLessThan(EVENTS);
    await reaches(started.id, { status: 'running', counting: false, total: EVENTS });
    await api.ok('DELETE', `/v1/replays/${started.id}`);
  },
);

it('gives a dry run the whole count', async () => {
  expect(await withSlowCount(() => replay({ dry_run: true }))).toMatchObject({ counting: false, total: EVENTS });
});

it('says in a terminal that there are more, and sends each once though it crashes while counting', async () => {
  const { stdout } = await withSlowCount(() => surehook.cli('replay', '--endpoint', shop.endpoint.id, '--no-wait'));
  const [, id] = /^Replay (\S+) of at least [\d,]+ deliveries has started/.exec(stdout);
  await api.ok('POST', `${shop.path}/enable`, {});
  await surehook.service().restart('kill');
  await reaches(id, { counting: false, total: EVENTS });
  await reaches(id, { status: 'done', total: EVENTS, succeeded: EVENTS });
  expect(await surehook.sql('SELECT DISTINCT run FROM surehook.replay_items')).toEqual([{ run: 2 }]);
}, 300_000);
