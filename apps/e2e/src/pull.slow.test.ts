import { CARRIED } from '#surehook/ledger';
import { SERVICES } from '#surehook/domain';
import { eventually, startSurehook } from '#surehook/testing';
import { addReader, untilWaiting } from './pull-reader';

const services = ['history', SERVICES.filter((service) => service !== 'history').join(' ')];

let surehook, api;
beforeAll(async () => {
  surehook = await startSurehook({ services, gateway: 'nginx', env: { SUREHOOK_RETENTION: '90s' } });
  api = surehook.api;
});
afterAll(() => surehook?.stop());

/** As if the tenant's events had come this long ago, and outlived their period. */
async function age({ tenant_id }, interval) {
  await surehook.sql(
    `WITH feed AS (UPDATE surehook_ingest.streams SET created_at = created_at - $2::interval,
                     last_accepted_at = last_accepted_at - $2::interval WHERE tenant_id = $1 RETURNING stream)
     UPDATE surehook_ingest.events SET accepted_at = accepted_at - $2::interval, period = ${CARRIED}
     WHERE stream = (TABLE feed)`,
    [tenant_id, interval],
  );
}

const untilListed = ({ tenant_id }) =>
  eventually(async () => {
    const listed = 'SELECT FROM surehook.streams JOIN surehook.listed_feeds USING (stream)';
    return (
      (await surehook.sql(`${listed} WHERE tenant_id = $1 AND listed_through = last_sequence`, [tenant_id])).length > 0
    );
  });

it("lets 250 of a tenant's requests wait through nginx with no connection each, and refuses the next", async () => {
  const [reader, neighbour] = [await addReader(surehook), await addReader(surehook)];
  const asking = [];
  // A few at a time, since their first reads take turns.
  while (asking.length < 250) {
    asking.push(...Array.from({ length: 25 }, () => reader.ask({ wait: '60s' })));
    await untilWaiting(surehook, asking.length);
  }
  expect((await reader.ask({ wait: '60s' })).body.code).toBe('rate_limited');
  const [{ count }] = await surehook.sql(
    'SELECT count(*)::int FROM pg_stat_activity WHERE datname = current_database()',
  );
  expect(count).toBeLessThan(50);

  const reading = neighbour.read({ wait: '60s' });
  await untilWaiting(surehook, 251);
  const id = await neighbour.publish();
  expect(await reading).toEqual([id]);

  // A shutdown answers them all, with a cursor to go on from.
  expect(await surehook.service('history').terminate()).toBe(0);
  const answers = await Promise.all(asking);
  expect(answers.filter(({ status, body }) => status === 200 && body.data.length === 0)).toHaveLength(250);
  const meanwhile = await reader.publish();
  await surehook.service('history').start();
  reader.cursor = answers[0].body.next_cursor;
  expect(await reader.read({ wait: '60s' })).toEqual([meanwhile]);
});

it("stops waiting when nginx's client goes, and outlasts the loss of its connections", async () => {
  const reader = await addReader(surehook);
  const leaving = new AbortController();
  const headers = { authorization: `Bearer ${reader.key.key}` };
  void fetch(`${reader.endpoint.url}&wait=60s`, { headers, signal: leaving.signal }).catch(() => undefined);
  await untilWaiting(surehook, 1);
  leaving.abort();
  await untilWaiting(surehook, 0);

  const reading = eventually(() => reader.read({ wait: '60s' }));
  await untilWaiting(surehook, 1);
  await surehook.sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                      WHERE datname = current_database() AND query LIKE '%seen.above%' AND pid <> pg_backend_pid()`);
  const id = await reader.publish();
  expect(await reading).toEqual([id]);
});

it('counts and finds the few events of a sparse endpoint through the log, and cancels the unread with it', async () => {
  const reader = await addReader(surehook, { event_types: ['rare'] });
  const { tenant_id } = reader;
  const ids = [];
  for (let round = 0; round < 3; round++) {
    await api.ok('POST', '/v1/events/batch', { events: Array(1000).fill({ tenant_id, type: 'common', data: 1 }) });
    ids.push(await reader.publish({ type: 'rare' }));
  }
  await age(reader, '21s');
  await untilListed(reader);
  await reader.publish({ type: 'rare' });
  expect((await reader.health()).backlog).toBe(4);
  expect(await reader.read({ limit: '2' })).toEqual(ids.slice(0, 2));
  expect((await reader.health()).backlog).toBe(2);

  await api.ok('DELETE', reader.path);
  await eventually(async () =>
    expect((await reader.statuses()).slice(0, 3)).toEqual(['succeeded', 'succeeded', 'cancelled']),
  );
});

it('holds back no retention, and tells a reader that fell behind it', async () => {
  const reader = await addReader(surehook);
  await reader.read();
  await reader.publish();
  await age(reader, '1h');
  await eventually(async () => expect(await api.list('/v1/events', { tenant_id: reader.tenant_id })).toEqual([]));
  const kept = await reader.publish();
  const { status, body } = await reader.ask({ wait: '60s' });
  expect([status, body.code]).toEqual([410, 'cursor_expired']);
  expect(await reader.read({ cursor: body.oldest_cursor })).toEqual([kept]);
  expect((await reader.health()).backlog).toBe(0);
});
