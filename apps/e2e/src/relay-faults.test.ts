import { join } from 'node:path';
import { decodeRecord } from '#surehook/domain';
import { KafkaClient } from '#surehook/kafka';
import { LocalPostgres } from '#surehook/local';
import { createDatabase, createInstall, eventually, startReceiver, TcpProxy } from '#surehook/testing';
import { idsAt, insertRows, metricOf, SourcesFile, standardTable } from './outbox-fixtures';

const file = new SourcesFile();
const STORE = 'event store';
const SOURCES = [STORE, 'cdc', 'poll'];
let surehook, receiver, postgres, db, hook, relay, outboxes;

beforeAll(async () => {
  postgres = await LocalPostgres.start({ dir: join(file.dir, 'postgres'), settings: { fsync: 'off' } });
  [db, receiver] = await Promise.all([createDatabase(postgres.url), startReceiver()]);
  await db.sql(standardTable('cdc') + standardTable('poll'));
  outboxes = ['cdc', 'poll'].map((mode) => ({ name: mode, url: db.url, table: mode, mode, tenant_id: 'acme' }));
  const env = { SUREHOOK_SOURCES: file.write(outboxes), SUREHOOK_RELAY_TIMEOUT: '3s' };
  surehook = await createInstall({ env, database: await createDatabase(postgres.url) });
  // Without recovery, whose repair would hide a job that the relay lost.
  await surehook.start(['control ingest delivery', 'relay']);
  relay = surehook.service('relay');
  hook = receiver.at();
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
});

afterAll(async () => {
  await surehook?.stop();
  await Promise.all([receiver?.close(), db?.pool.end()]);
  await postgres?.stop();
  file.remove();
});

const holds = (copy, sources = SOURCES) =>
  eventually(async () =>
    (await Promise.all(sources.map((name) => metricOf(copy, 'active', name)))).every((on) => on === 1),
  );
const arrive = (prefix, count) => hook.until(() => idsAt(hook, prefix).size === count);
const source = async (name) => (await surehook.api.list('/v1/sources')).find((each) => each.name === name);
const slotOf = async (name) =>
  (await surehook.sql('SELECT slot FROM surehook.relay_sources WHERE name = $1', [name]))[0].slot;
const dropSlot = async (name, sql) => {
  const slot = await slotOf(name);
  await eventually(() => sql.sql('SELECT pg_drop_replication_slot($1)', [slot]));
};

/** Writes 15 events, five through each source. */
async function write(prefix) {
  await db.sql(insertRows('cdc', `${prefix}-cdc`, 5) + insertRows('poll', `${prefix}-poll`, 5));
  for (let n = 1; n <= 5; n++) await surehook.api.publish({ tenant_id: 'acme', id: `${prefix}-http${n}` });
}

it('makes a job of each endpoint of an event, and of each replay item', async () => {
  const parent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
  await surehook.sql(`
    INSERT INTO surehook_ingest.events (stream, sequence, accepted_at, id, type, api_version, endpoints, test, traceparent, body)
    VALUES (900, 1, '2026-07-04 09:14:22.123+00', 'a', 't', '1', '{901,902}', false, '${parent}', '{}'),
           (900, 2, '2026-07-04 09:14:23+00', 'b', 't', '1', '{}', false, '${parent}', '{}'),
           (900, 3, '2026-07-04 09:14:24+00', 'c', 't', '1', '{901}', true, '${parent}', '{}');
    INSERT INTO surehook_recovery.replay_items (stream, sequence, endpoint, run, cancel, created_at, traceparent)
    VALUES (900, 1, 902, 2, true, '2026-07-04 09:14:25.000999+00', '${parent}')`);
  const job = (endpoint, sequence, second, more = {}) => [
    String(endpoint),
    {
      ...{ stream: 900, endpoint, sequence, run: 1, attempt: 1, client_errors: 0, ...more },
      run_started_at: Date.parse(`2026-07-04T09:14:${second}Z`),
      // With no exporter, a context passes through unchanged.
      traceparent: parent,
    },
  ];
  const kafka = new KafkaClient({ brokers: surehook.brokers.split(',') });
  await eventually(async () => {
    const records = [];
    for await (const batch of kafka.readAll(`${surehook.prefix}.deliveries`)) records.push(...batch);
    const jobs = records.map(({ key, value }) => [String(key), decodeRecord(value)]);
    expect(jobs.sort(([a], [b]) => Number(a) - Number(b))).toEqual([
      job(901, 1, '22.123'),
      job(901, 3, '24', { test: true }),
      job(902, 1, '22.123'),
      job(902, 1, '25', { run: 2, cancel: true }),
    ]);
  }).finally(() => kafka.close());
});

it('has a ready standby take over from a frozen relay, and then from a killed one', async () => {
  await holds(relay);
  const standby = await surehook.add('relay');
  expect(await Promise.all(SOURCES.map((name) => metricOf(standby, 'active', name)))).toEqual([0, 0, 0]);

  relay.signal('SIGSTOP');
  await write('frozen');
  await arrive('frozen', 15);
  relay.signal('SIGCONT');
  await eventually(async () => (await metricOf(relay, 'active', 'poll')) === 0);
  await relay.ready();

  await standby.kill();
  await write('killed');
  await arrive('killed', 15);
});

it('has a relay that cannot reach Kafka give way', async () => {
  expect(await relay.terminate()).toBe(0);
  const proxy = await TcpProxy.start(Number(surehook.brokers.split(':').at(-1)));
  const stranded = await surehook.add('relay', { SUREHOOK_KAFKA_BROKERS: `127.0.0.1:${proxy.port}` });
  // Its producer has written nothing yet, so it knows no other address.
  proxy.cut();
  await holds(stranded);
  await relay.start();

  await write('stranded');
  await arrive('stranded', 15);
  const ready = await fetch(`${stranded.url}/readyz`);
  expect([ready.status, await ready.text()]).toEqual([503, expect.stringContaining('Kafka')]);
  await Promise.all([stranded.kill(), proxy.close()]);
});

it('carries on after Postgres has crashed', async () => {
  await postgres.kill();
  await postgres.start();
  await surehook.service('ingest').ready();
  await write('crashed');
  await arrive('crashed', 15);
  expect(await metricOf(relay, 'slot_lost_timestamp_seconds', STORE)).toBe(0);
});

it('raises an alarm for slots dropped while it was down, and sends the rows and notices that they held', async () => {
  const notices = receiver.at();
  await surehook.api.createEndpoint({ tenant_id: '_surehook', url: notices.url });
  const notice = (id) =>
    surehook.sql(`INSERT INTO surehook_recovery.outbox (event_id, event_type, payload, tenant_id)
                  VALUES ('${id}', 'endpoint.failing', '{}', '_surehook')`);
  await notice('streamed');
  await notices.requestFor('streamed');
  await relay.terminate();
  expect(await source('cdc')).toMatchObject({ state: 'stopped', error: expect.stringContaining('No relay') });
  await Promise.all([dropSlot('cdc', db), dropSlot(STORE, surehook)]);
  await db.sql(insertRows('cdc', 'dropped', 50));
  await notice('scanned');
  // Whoever makes the event store's slot raises the alarm, and the relay still shows it.
  expect((await surehook.cli('migrate')).stderr).toContain('the replication slot was lost');
  await relay.start();

  await Promise.all([arrive('dropped', 50), notices.requestFor('scanned')]);
  expect(relay.logs).toMatch(/"level":"error".*"source":"cdc".*the replication slot was lost/);
  for (const name of ['cdc', STORE]) {
    await eventually(
      async () => (await metricOf(relay, 'slot_lost_timestamp_seconds', name)) > Date.now() / 1000 - 600,
    );
  }
});

it('replaces a slot that Postgres invalidated', async () => {
  await relay.terminate();
  await db.sql(insertRows('cdc', 'invalidated', 5));
  const slot = await slotOf('cdc');
  const limit = (size) =>
    db.sql(`ALTER SYSTEM SET max_slot_wal_keep_size = ${size}`).then(() => db.sql('SELECT pg_reload_conf()'));
  await limit(0);
  await eventually(async () => {
    await db.sql('SELECT pg_switch_wal(); CHECKPOINT');
    return (
      (await db.sql("SELECT FROM pg_replication_slots WHERE slot_name = $1 AND wal_status = 'lost'", [slot])).length > 0
    );
  });
  await limit(-1);
  await relay.start();
  await arrive('invalidated', 5);
});

it('announces the slot of an outbox that left the sources file, until `outbox drop` removes it', async () => {
  await holds(relay);
  const slot = await slotOf('cdc');
  expect(await metricOf(relay, 'slot_retained_wal_bytes', 'cdc')).toBeGreaterThanOrEqual(0);
  expect(await surehook.cli('outbox', 'drop', 'cdc')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('A relay reads'),
  });

  file.write(outboxes.slice(1));
  await Promise.all([relay.restart('terminate'), surehook.service('ingest').restart()]);
  await eventually(async () => (await metricOf(relay, 'abandoned_slot', 'cdc')) === 1);
  expect(await source('cdc')).toMatchObject({ state: 'abandoned', error: expect.stringContaining('outbox drop cdc') });

  expect(await surehook.cli('outbox', 'drop', 'cdc', '--url', db.url)).toMatchObject({
    code: 0,
    stdout: `Dropped the slot ${slot}.\n`,
  });
  expect(await db.sql('SELECT FROM pg_replication_slots WHERE slot_name = $1', [slot])).toEqual([]);
  expect(await source('cdc')).toBeUndefined();
});
