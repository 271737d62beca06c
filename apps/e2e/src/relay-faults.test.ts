import { decodeRecord } from '#surehook/domain';
import { KafkaClient } from '#surehook/kafka';
import { eventually } from '#surehook/testing';
import { insertRows, metricOf } from './outbox-fixtures';
import {
  arrive,
  db,
  dropSlot,
  file,
  holds,
  outboxes,
  receiver,
  relay,
  slotOf,
  source,
  SOURCES,
  STORE,
  surehook,
  useRelayInstall,
  write,
} from './relay-faults-install';

useRelayInstall();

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
