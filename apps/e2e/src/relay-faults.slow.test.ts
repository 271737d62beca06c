import { eventually, TcpProxy } from '#surehook/testing';
import { insertRows, metricOf } from './outbox-fixtures';
import {
  arrive,
  db,
  holds,
  postgres,
  relay,
  slotOf,
  STORE,
  surehook,
  useRelayInstall,
  write,
} from './relay-faults-install';

useRelayInstall();

it('has a relay that cannot reach Kafka give way', async () => {
  await holds(relay);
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
