import { checkOutbox } from '#apps/relay';
import { createDatabase, eventually, ReplicatedPostgres, startReceiver, startSurehook } from '#surehook/testing';
import { idsAt, insertRows, metricOf, SourcesFile, standardTable } from '../outbox-fixtures';

const file = new SourcesFile();
// `unmarked` has no `dispatched_at`.
const CDC = ['marked', 'unmarked'];
const TABLES = [...CDC, 'polled'];
let postgres, db, surehook, receiver, hook, outboxes;

beforeAll(async () => {
  [postgres, receiver] = await Promise.all([ReplicatedPostgres.start({ settings: { fsync: 'off' } }), startReceiver()]);
  db = await createDatabase(postgres.url);
  await db.sql(`${TABLES.map((name) => standardTable(name)).join('')} ALTER TABLE unmarked DROP dispatched_at`);
  outboxes = TABLES.map((name) => ({
    name,
    table: name,
    url: db.url,
    tenant_id: 'acme',
    mode: CDC.includes(name) ? 'cdc' : 'poll',
  }));
  surehook = await startSurehook({ env: { SUREHOOK_SOURCES: file.write(outboxes), SUREHOOK_RELAY_TIMEOUT: '6s' } });
  hook = receiver.at();
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
  const scanned = 'SELECT FROM surehook_relay.sources WHERE scanned IS NOT NULL AND name = ANY ($1)';
  await eventually(async () => (await surehook.sql(scanned, [CDC])).length === CDC.length);
});

afterAll(async () => {
  await surehook?.stop();
  await Promise.all([receiver?.close(), postgres?.stop()]);
  void db?.pool.end();
  file.remove();
});

const source = async (name) => (await surehook.api.list('/v1/sources')).find((each) => each.name === name);
const write = (prefix, tables = TABLES) => db.sql(tables.map((name) => insertRows(name, prefix + name, 1)).join(''));
const arrive = (prefix, tables = TABLES) => Promise.all(tables.map((name) => hook.requestFor(`${prefix}${name}1`)));
const allMarked = () =>
  eventually(async () => expect(await db.sql('SELECT * FROM marked WHERE dispatched_at IS NULL')).toEqual([]));
const warnings = async () => (await checkOutbox({ layout: 'standard', columns: {}, ...outboxes[0] })).warnings;

/** Resolves once both sources have the commit and say why they hold it back. */
async function holdBack(prefix) {
  const held = async () => (await Promise.all(CDC.map(source))).every(({ error }) => error?.includes('standby'));
  await eventually(async () => idsAt(hook, prefix).size > 0 || (await held()));
  expect([...idsAt(hook, prefix)]).toEqual([]);
}

it('holds a commit back until the standby has it, from the moment that the standby is synchronous', async () => {
  await write('alone-');
  await arrive('alone-');
  await postgres.addStandby('synchronous');
  postgres.link.cut();
  const commit = write('late-');
  await holdBack('late-');
  expect(await source('marked')).toMatchObject({ state: 'failing' });
  expect(await metricOf(surehook.service(), 'waiting', 'marked')).toBe(1);

  postgres.link.restore();
  await commit;
  await arrive('late-');
  await allMarked();
  await eventually(async () => expect(await source('marked')).toMatchObject({ state: 'running', error: null }));
  expect(await metricOf(surehook.service(), 'waiting', 'marked')).toBe(0);
  expect(await warnings()).toContainEqual(expect.stringContaining('synchronized_standby_slots'));
});

it('never sends a commit that the failover lost', async () => {
  await eventually(async () => (await source('unmarked')).state === 'running');
  postgres.link.cut();
  const commit = write('lost-').catch(() => 'failed');
  await holdBack('lost-');
  await postgres.failOver();
  expect(await commit).toBe('failed');

  await eventually(() => write('promoted-'));
  await arrive('promoted-');
  expect([...idsAt(hook, 'lost-')]).toEqual([]);
});

it('does not wait for a commit that waits for the relay, which a * makes a standby', async () => {
  await postgres.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
  await postgres.sql('SELECT pg_reload_conf()');
  await eventually(
    async () => (await postgres.sql("SELECT FROM pg_stat_replication WHERE sync_state = 'sync'")).length > 0,
  );
  await write('star-');
  await arrive('star-');
  await allMarked();
  expect(await warnings()).toContainEqual(expect.stringMatching(/synchronous_standby_names matches the relay/));
});
