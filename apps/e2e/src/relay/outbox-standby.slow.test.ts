import { checkOutbox } from '#apps/relay';
import { condaBin } from '#surehook/local';
import { createDatabase, eventually, ReplicatedPostgres, startReceiver, startSurehook } from '#surehook/testing';
import { idsAt, insertRows, metricOf, SourcesFile, standardTable } from '../outbox-fixtures';

const file = new SourcesFile();
let postgres, db, surehook, receiver, hook, outbox;

beforeAll(async () => {
  const bin = await condaBin('postgresql=18');
  postgres = await ReplicatedPostgres.start({ bin, standby: 'synchronous', settings: { fsync: 'off' } });
  [db, receiver] = await Promise.all([createDatabase(postgres.url), startReceiver()]);
  await db.sql(standardTable('orders'));
  outbox = { name: 'orders', table: 'orders', url: db.url, tenant_id: 'acme', mode: 'cdc', layout: 'standard' };
  surehook = await startSurehook({ env: { SUREHOOK_SOURCES: file.write([outbox]), SUREHOOK_RELAY_TIMEOUT: '6s' } });
  hook = receiver.at();
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
  const scanned = "SELECT FROM surehook_relay.sources WHERE scanned IS NOT NULL AND name = 'orders'";
  await eventually(async () => (await surehook.sql(scanned)).length > 0);
}, 600_000);

afterAll(async () => {
  await surehook?.stop();
  await Promise.all([receiver?.close(), postgres?.stop()]);
  void db?.pool.end();
  file.remove();
});

const waitsOn = (event) =>
  eventually(async () => (await db.sql('SELECT FROM pg_stat_activity WHERE wait_event = $1', [event])).length > 0);
const isHeld = () => eventually(async () => (await metricOf(surehook.service(), 'waiting', 'orders')) === 1);
const warnings = async () => (await checkOutbox({ ...outbox, columns: {} })).warnings.join('\n');

it('reads only the start of a large transaction that waits, and stops in order meanwhile', async () => {
  postgres.link.cut();
  const commit = db.sql(insertRows('orders', 'large', 400, "to_jsonb(repeat('x', 100000))"));
  await isHeld();
  // The server cannot write the rest, because the relay has stopped reading.
  await waitsOn('WalSenderWriteData');
  expect(await surehook.service().terminate()).toBe(0);
  await surehook.service().start();
  await isHeld();
  expect(hook.received).toEqual([]);

  postgres.link.restore();
  await commit;
  await hook.until(() => idsAt(hook, 'large').size === 400);
});

it('sends no commit whose wait was cancelled, once the setting that `doctor` names is made', async () => {
  expect(await warnings()).toContain('cancelled, or the primary restarts');
  await postgres.sql("SELECT pg_create_physical_replication_slot('standby', true)");
  await postgres.sql("ALTER SYSTEM SET synchronized_standby_slots = 'standby'");
  await postgres.sql('SELECT pg_reload_conf()');
  await eventually(async () => expect(await warnings()).not.toContain('failover'));

  postgres.link.cut();
  const commit = db.sql(insertRows('orders', 'cancelled', 1));
  await waitsOn('SyncRep');
  await db.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
  await commit;
  await waitsOn('WaitForStandbyConfirmation');
  await postgres.failOver();
  await eventually(() => db.sql(insertRows('orders', 'promoted', 1)));
  await hook.requestFor('promoted1');
  expect([...idsAt(hook, 'cancelled')]).toEqual([]);
});
