import { createInstall, eventually, startReceiver } from '#surehook/testing';
import { setTimeout as delay } from 'node:timers/promises';
import { buildRelease } from '../../../../tools/release/build-release';
import { RELEASES } from '../../../../tools/release/releases';

const STORED = 1_000_000;
const LONGEST_PAUSE_MS = 1000;

// Publishing them would take ten minutes. No endpoint is owed them, so the release has nothing to catch up on.
const FILL = `
  WITH feed AS (
    INSERT INTO surehook_ingest.streams (tenant_id, generation, last_sequence, last_accepted_at)
    VALUES ('large', 0, ${STORED}, date_trunc('second', now())) RETURNING *)
  INSERT INTO surehook_ingest.events (stream, sequence, accepted_at, id, type, api_version, endpoints, traceparent, body)
  SELECT stream, n, last_accepted_at, 'old-' || n, 'invoice.paid', '1', '{}', '',
         '{"id":"old-' || n || '","type":"invoice.paid","sequence":' || n || ',"data":{}}'
  FROM feed, generate_series(1, ${STORED}) n`;

const FILES = `
  SELECT oid, relfilenode FROM pg_class WHERE relkind = 'r' AND starts_with(relnamespace::regnamespace::text, 'surehook')`;

let install, receiver;
afterAll(() => Promise.all([install?.stop(), receiver?.close()]));

it('migrates a million events under the release that serves them, with no rewrite and no long pause', async () => {
  [install, receiver] = await Promise.all([createInstall(), startReceiver()]);
  const [{ api }, hook] = [install, receiver.at()];
  install.checkout = await buildRelease(RELEASES[0]);
  api.isStrict = false;
  await install.spawn('migrate').succeeded();
  await install.sql(FILL);
  // The relay starts after the filling, which it would otherwise take minutes to read.
  await install.sql(
    'SELECT pg_replication_slot_advance(slot_name, pg_current_wal_lsn()) FROM pg_replication_slots WHERE database = current_database()',
  );
  await install.start();
  await api.createEndpoint({ tenant_id: 'acme', url: hook.url });
  await hook.requestFor((await api.publish({ tenant_id: 'acme' })).id);
  const files = await install.sql(FILES);

  // A pause is a statement of the release that waits for a lock. Delays alone would also count a busy machine's.
  const LONGEST_WAIT = `
    SELECT coalesce(max(date_part('epoch', clock_timestamp() - waitstart)), 0) * 1000 AS ms
    FROM pg_locks JOIN pg_database d ON d.oid = database WHERE datname = current_database() AND locktype = 'relation'`;
  install.checkout = undefined;
  const migrate = install.spawn('migrate');
  const [sent, waitsMs] = [[], []];
  const whileMigrating = async (work) => {
    while (migrate.running) await work();
  };
  await Promise.all([
    migrate.succeeded(),
    whileMigrating(async () => sent.push(await hook.requestFor((await api.publish({ tenant_id: 'acme' })).id))),
    whileMigrating(async () => waitsMs.push((await delay(20).then(() => install.sql(LONGEST_WAIT)))[0].ms)),
  ]);
  expect(sent.length).toBeGreaterThan(10);
  expect(waitsMs.filter((ms) => ms > LONGEST_PAUSE_MS)).toEqual([]);
  expect(await install.sql(FILES)).toEqual(expect.arrayContaining(files));

  async function expectServing() {
    await hook.requestFor((await api.publish({ tenant_id: 'acme' })).id);
    expect(await api.publish({ tenant_id: 'large', id: 'old-7', data: {} })).toMatchObject({
      sequence: 7,
      duplicate: true,
    });
    const { sequence } = await api.publish({ tenant_id: 'large' });
    const { data } = await api.ok('GET', `/v1/events?tenant_id=large&after_sequence=${STORED - 1}`);
    expect([data[0].id, data.at(-1).sequence]).toEqual([`old-${STORED}`, sequence]);
  }
  await expectServing();
  install.service().checkout = undefined;
  await install.service().restart('terminate');
  await expectServing();
  await eventually(async () => expect(await api.list('/v1/deliveries', { status: 'pending' })).toEqual([]));
}, 900_000);
