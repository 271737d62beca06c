import { KafkaClient } from '#surehook/kafka';
import { beginPeriod, expirePeriod } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Settings } from '#surehook/runtime';
import { eventually } from '#surehook/testing';
import { randomBytes } from 'node:crypto';
import { subscribe } from './delivery/subscriber';
import { receiver, surehook, urlOfRole, useSeparateServices } from './separate-services-install';

// The services keep events for 30 days. These tests take ingest's steps for it, under its role, with cutoffs of their own.
let database, api;
afterAll(() => database?.close());
useSeparateServices();
beforeAll(async () => {
  api = surehook.api;
  database = await Database.open(new Settings({ ...surehook.env, SUREHOOK_DATABASE_URL: urlOfRole('ingest') }));
});

const SOON = () => new Date(Date.now() + 1000);
const periods = async () =>
  (await surehook.sql('SELECT period FROM surehook.periods ORDER BY 1')).map(({ period }) => period);
const stored = async ({ tenant_id }) => (await api.list('/v1/events', { tenant_id })).map(({ id }) => id);

async function jobsSoFar() {
  const kafka = new KafkaClient({ brokers: surehook.brokers.split(',') });
  const ends = await kafka.endOffsets(`${surehook.prefix}.deliveries`).finally(() => kafka.close());
  return [...ends.values()].reduce((sum, end) => sum + end);
}

/** Ends the present period, and gives a cutoff that is past it. */
async function endPeriod() {
  await eventually(async () => (await beginPeriod(database, SOON())) === 'done');
  return new Date(Date.now() + 1);
}

const dropPeriods = (cutoff) => eventually(async () => (await expirePeriod(database, cutoff)) === 'none');

async function inTransaction(statement) {
  const client = await surehook.database.pool.connect();
  await client.query(`BEGIN; ${statement}`);
  return { query: (text) => client.query(text), end: () => client.query('COMMIT').finally(() => client.release()) };
}

/** Sweeps the one period that has ended, while something like a backup keeps it from being dropped. */
async function sweepOnly(cutoff) {
  const backup = await inTransaction('LOCK surehook_ingest.events IN ACCESS SHARE MODE');
  while ((await expirePeriod(database, cutoff)) === 'done');
  return backup;
}

async function delivered(subscriber, ...ids) {
  for (const id of ids) await subscriber.delivery(await subscriber.publish({ id }), { status: 'succeeded' });
}

it('stores a body of 1 KiB in about half of that, and gives any body back byte for byte', async () => {
  const { tenant_id, hook } = await subscribe(surehook, receiver.at());
  const line = (n) => `{"id":"${randomBytes(9).toString('hex')}","product":"Zoë's plan ☕","cents":1.${n}0}`;
  const texts = { small: '1.10', usual: `[${Array.from({ length: 16 }, (_, n) => line(n))}]` };
  Object.assign(texts, {
    random: `"${randomBytes(3000).toString('base64')}"`,
    large: `[${Array(9000).fill(line(1))}]`,
  });
  for (const [id, data] of Object.entries(texts)) {
    await api.ok(
      'POST',
      '/v1/events',
      `{"tenant_id":"${tenant_id}","id":"${id}","type":"invoice.paid","data":${data}}`,
    );
    const body = String((await hook.requestFor(id)).body);
    expect(body.endsWith(`"data":${data}}`)).toBe(true);
    expect((await api.get(`/v1/events/${id}`, { tenant_id })).text).toBe(body);
  }
  const [{ row, body }] = await surehook.sql(
    `SELECT pg_column_size(body) + pg_column_size(padding) AS row, octet_length(body) AS body
     FROM surehook_ingest.events WHERE id = 'usual'`,
  );
  expect(body).toBeGreaterThan(1024);
  expect(row).toBeLessThan(body * 0.65);
});

it('drops a period whole, and carries forward what is pending or was tried lately, sending nothing twice', async () => {
  const [busy, paused] = [await subscribe(surehook, receiver.at()), await subscribe(surehook, receiver.at())];
  await api.ok('POST', `${paused.path}/pause`);
  await paused.publish({ id: 'pending' });
  await delivered(busy, 'tried-lately');
  await busy.delivery((await busy.publishMany(2500)).at(-1), { status: 'succeeded' });
  await eventually(async () =>
    expect(await api.list('/v1/deliveries', { endpoint_id: busy.endpoint.id, status: 'pending' })).toEqual([]),
  );
  const [old] = await periods();
  const cutoff = await endPeriod();
  const { id } = await busy.delivery({ id: 'tried-lately' }, {});
  await api.ok('POST', `/v1/deliveries/${id}/replay`);
  await busy.delivery({ id: 'tried-lately' }, { status: 'succeeded', attempt_count: 2 });
  await delivered(busy, 'new');
  const jobs = await jobsSoFar();

  await dropPeriods(cutoff);
  expect(await surehook.sql('SELECT to_regclass($1) AS found', [`surehook_ingest.events_${-old}`])).toEqual([
    { found: null },
  ]);
  expect([await stored(busy), await stored(paused)]).toEqual([['tried-lately', 'new'], ['pending']]);
  await delivered(busy, 'later');
  expect(await jobsSoFar()).toBe(jobs + 1);

  await api.ok('POST', `${paused.path}/enable`);
  await paused.delivery({ id: 'pending' }, { status: 'succeeded', attempt_count: 1 });
  const logged = 'SELECT FROM surehook.attempts JOIN surehook.endpoints p USING (endpoint) WHERE p.id = $1';
  await eventually(async () => expect(await surehook.sql(logged, [busy.endpoint.id])).toHaveLength(4));
  expect(await api.ok('GET', '/v1/audit')).toMatchObject({ missing: 0 });
});

it('knows an id in every period, and forgets it with its event', async () => {
  const subscriber = await subscribe(surehook, receiver.at());
  await delivered(subscriber, 'first');
  const cutoff = await endPeriod();
  await delivered(subscriber, 'second');
  await endPeriod();
  const again = async (id, data) => subscriber.publish({ id, ...(data && { data }) });
  expect(await again('first')).toMatchObject({ sequence: 1, duplicate: true });
  await expect(again('first', { other: true })).rejects.toThrow('409');

  await dropPeriods(cutoff);
  expect(await again('second')).toMatchObject({ sequence: 2, duplicate: true });
  expect(await again('first')).toMatchObject({ sequence: 3, duplicate: false });
  await dropPeriods(await endPeriod());
});

it('lets a cursor read swept events until they are dropped, and then tells only a reader who missed some', async () => {
  const subscriber = await subscribe(surehook, receiver.at());
  const page = (query) => api.get('/v1/events', { tenant_id: subscriber.tenant_id, ...query });
  await delivered(subscriber, 'a', 'b', 'c');
  const cutoff = await endPeriod();
  const backup = await sweepOnly(cutoff);
  const [behind, atEnd] = [(await page({ limit: '1' })).body, (await page()).body];
  expect((await page({ cursor: behind.next_cursor })).body.data).toHaveLength(2);

  // This reader waits for the very commit that drops the period.
  await backup.query('SELECT surehook_ingest.drop_period(max(period)) FROM surehook.periods');
  const waiting = page({ cursor: behind.next_cursor });
  await eventually(
    async () =>
      (
        await surehook.sql(
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation' AND query LIKE '%LOCK surehook.events%'`,
        )
      ).length > 0,
  ).finally(backup.end);
  expect((await waiting).body).toMatchObject({ code: 'cursor_expired', oldest_sequence: 4 });

  await delivered(subscriber, 'd');
  expect((await page({ cursor: atEnd.next_cursor })).body.data).toMatchObject([{ id: 'd' }]);
  await (await sweepOnly(await endPeriod())).end();
  expect((await page({ cursor: behind.next_cursor })).status).toBe(410);
  expect((await page({ cursor: atEnd.next_cursor })).body.data).toMatchObject([{ id: 'd' }]);
  await dropPeriods(SOON());
});

it('starts no replay of a swept event, and carries forward those that a running replay has yet to send', async () => {
  const [swept, slow] = [await subscribe(surehook, receiver.at()), await subscribe(surehook, receiver.at())];
  await delivered(swept, 'expired');
  await slow.delivery((await slow.publishMany(1500)).at(-1), { status: 'succeeded' });
  const cutoff = await endPeriod();
  await api.ok('PATCH', slow.path, { rate_limit: 200 });
  const replay = await api.ok('POST', '/v1/replays', { endpoint_id: slow.endpoint.id, include: 'all' });
  await (await sweepOnly(cutoff)).end();

  const { id } = await swept.delivery({ id: 'expired' }, {});
  expect((await api.post(`/v1/deliveries/${id}/replay`)).status).toBe(404);
  expect(await api.ok('POST', '/v1/replays', { endpoint_id: swept.endpoint.id, include: 'all' })).toMatchObject({
    total: 0,
  });
  await dropPeriods(cutoff);
  await eventually(async () => {
    expect(await api.ok('GET', `/v1/replays/${replay.id}`)).toMatchObject({
      status: 'done',
      total: 1500,
      succeeded: 1500,
    });
  });
  expect(swept.hook.received).toHaveLength(1);
});

it('erases a person, and deletes a tenant, in every partition', async () => {
  const subscriber = await subscribe(surehook, receiver.at());
  const { tenant_id } = subscriber;
  const publish = (id) => subscriber.publish({ id, subject: 'ann', data: { name: 'Ann Marker '.repeat(100) } });
  await api.ok('POST', `${subscriber.path}/pause`);
  await publish('carried');
  await dropPeriods(await endPeriod());
  await publish('ended');
  await endPeriod();
  await publish('present');
  const marked = () =>
    surehook.sql("SELECT DISTINCT tableoid FROM surehook_ingest.events WHERE body LIKE '%Ann Marker%'");
  expect(await marked()).toHaveLength(3);

  const { id } = await api.ok('POST', '/v1/erasures', { tenant_id, subject: 'ann' });
  await eventually(async () =>
    expect(await api.ok('GET', `/v1/erasures/${id}`)).toMatchObject({ status: 'done', events: 3 }),
  );
  expect(await marked()).toEqual([]);
  await api.ok('DELETE', `/v1/tenants/${tenant_id}`);
  const left = "SELECT FROM surehook_ingest.events WHERE id IN ('carried', 'ended', 'present')";
  await eventually(async () => expect(await surehook.sql(left)).toEqual([]));
});

it('drops nothing that is pending when a failover takes back the sweep just before the drop', async () => {
  const paused = await subscribe(surehook, receiver.at());
  await api.ok('POST', `${paused.path}/pause`);
  await paused.publish({ id: 'taken-back' });
  const [period] = await periods();
  const cutoff = await endPeriod();
  await (await sweepOnly(cutoff)).end();

  // Its one statement outside a transaction comes between the sweep and the drop.
  const takeBack = `
    UPDATE surehook_ingest.events SET period = ${period} WHERE id = 'taken-back';
    UPDATE surehook_ingest.periods SET swept_stream = 0, swept_sequence = 0 WHERE period = ${period}`;
  const query = jest.spyOn(database, 'query').mockImplementationOnce(() => surehook.sql(takeBack).then(() => []));
  await dropPeriods(cutoff);
  expect(query).toHaveBeenCalled();
  query.mockRestore();
  expect(await periods()).not.toContain(period);
  expect(await stored(paused)).toEqual(['taken-back']);
});

it('begins one period when two copies try at once, and none after an empty one', async () => {
  await delivered(await subscribe(surehook, receiver.at()), 'only');
  const [before, now] = [await periods(), new Date()];
  await eventually(async () =>
    (await Promise.all([1, 2].map(() => beginPeriod(database, now)))).every((change) => change === 'none'),
  );
  expect(await beginPeriod(database, SOON())).toBe('none');
  expect(await periods()).toHaveLength(before.length + 1);
});

it('makes nobody wait while the table is held, and deletes row by row once a drop is overdue', async () => {
  const subscriber = await subscribe(surehook, receiver.at());
  await delivered(subscriber, 'held');
  await endPeriod();
  const backup = await inTransaction('LOCK surehook_ingest.events IN ACCESS SHARE MODE');
  const before = await periods();
  const ingest = await surehook.add('ingest', { SUREHOOK_DATABASE_URL: urlOfRole('ingest'), SUREHOOK_RETENTION: '3s' });
  try {
    const waiters = [];
    await eventually(async () => {
      waiters.push(
        ...(await surehook.sql(
          `SELECT FROM pg_locks JOIN pg_database d ON d.oid = database WHERE datname = current_database() AND locktype = 'relation' AND NOT granted`,
        )),
      );
      return (await stored(subscriber)).length === 0;
    });
    expect([await periods(), waiters]).toEqual([before, []]);
  } finally {
    await backup.end();
  }
  await eventually(async () => expect(await periods()).toHaveLength(1));
  await ingest.terminate();
});
