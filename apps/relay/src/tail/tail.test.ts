import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LocalPostgres } from '#surehook/local';
import { createDatabase, eventually, TcpProxy } from '#surehook/testing';
import { Tail } from './tail';

// A cluster of its own: these tests depend on which records lie next to each other in the WAL.
let postgres: LocalPostgres;
const dir = mkdtempSync(join(tmpdir(), 'surehook-tail-'));
const cleanups = [];

beforeAll(async () => {
  postgres = await LocalPostgres.start({ dir, settings: { fsync: 'off', autovacuum: 'off' } });
});
afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
  await postgres?.stop();
  rmSync(dir, { recursive: true });
});

async function createSlot() {
  const db = await createDatabase(postgres.url);
  cleanups.push(() => db.drop());
  await db.sql(`CREATE TABLE t (n text, doc json, at timestamptz); CREATE PUBLICATION p FOR TABLE t`);
  await db.sql("SELECT pg_create_logical_replication_slot($1, 'pgoutput')", [db.name]);
  const slot = async () => (await db.sql('SELECT * FROM pg_replication_slots WHERE slot_name = $1', [db.name]))[0];
  const end = async () => (await db.sql('SELECT pg_current_wal_lsn() AS lsn'))[0].lsn;
  const confirmed = async (lsn) =>
    (await db.sql('SELECT $1::pg_lsn >= $2 AS yes', [(await slot()).confirmed_flush_lsn, lsn]))[0].yes;

  /** Kafka's part is played by the test, which settles each shipment. */
  async function follow({ url = db.url, timeoutMs = 10_000, automatic = false } = {}) {
    await eventually(async () => !(await slot()).active);
    const stopper = new AbortController();
    const tail = { rows: [], shipments: [], automatic, held: false, ended: undefined, stop: undefined };
    const ship = (inserts) => {
      tail.rows.push(...inserts.map(({ row }) => row));
      const done = new Promise<void>((resolve, reject) =>
        tail.automatic ? resolve() : tail.shipments.push({ resolve, reject }),
      );
      return { bytes: inserts.reduce((sum, { row }) => sum + row.n.length, 0), done };
    };
    const onHeld = async () => void (tail.held = true);
    const from = (await slot()).confirmed_flush_lsn;
    tail.ended = new Tail({ url, slot: db.name, publication: 'p', from, timeoutMs, onHeld, ship })
      .run(stopper.signal)
      .catch((error) => error);
    tail.stop = () => (stopper.abort(), tail.ended);
    cleanups.push(() => (tail.shipments.forEach(({ resolve }) => resolve()), tail.stop()));
    await eventually(() => tail.held);
    return tail;
  }
  const insert = (n) => db.sql('INSERT INTO t (n) VALUES ($1)', [n]);
  return { db, slot, end, confirmed, follow, insert };
}

const names = (tail) => tail.rows.map(({ n }) => n);
const sees = (tail, ...expected) => eventually(() => expect(names(tail)).toEqual(expected));

it('does not skip a commit that directly follows the confirmed one', async () => {
  const { db, follow, insert } = await createSlot();
  const first = await follow();
  const open = await db.pool.connect();
  await open.query("BEGIN; INSERT INTO t (n) VALUES ('a')");
  await insert('b');
  await sees(first, 'b');
  await open.query('COMMIT').finally(() => open.release());
  await sees(first, 'b', 'a');
  first.shipments[0].resolve();
  first.shipments[1].reject(new Error('refused'));
  await first.ended;

  await sees(await follow({ automatic: true }), 'a');
});

it('lets Postgres shut down, and says that the stream ended', async () => {
  const { follow, insert } = await createSlot();
  const tail = await follow({ automatic: true });
  await insert('a');
  await postgres.stop();
  expect(await tail.ended).toHaveProperty('message');
  await postgres.start();
});

describe('a tail', () => {
  it.concurrent('confirms nothing that is unshipped, and stays connected, however long Kafka takes', async () => {
    const { db, slot, end, confirmed, follow, insert } = await createSlot();
    const tail = await follow({ timeoutMs: 4000 });
    await insert('a');
    const position = await end();
    // Longer than the server's timeout, and than the ten seconds of the library's own timer.
    const old = "SELECT FROM pg_stat_replication WHERE pid = $1 AND backend_start < now() - interval '12s'";
    const { active_pid } = await slot();
    await eventually(async () => (await db.sql(old, [active_pid])).length === 1);
    expect(await confirmed(position)).toBe(false);
    tail.shipments[0].resolve();
    await eventually(() => confirmed(position));
  });

  it.concurrent('sends again all that follows a failed shipment, even if later ones were done', async () => {
    const { follow, insert } = await createSlot();
    const first = await follow();
    await insert('a');
    await sees(first, 'a');
    await insert('b');
    await sees(first, 'a', 'b');
    first.shipments[1].resolve();
    first.shipments[0].reject(new Error('refused'));
    expect(await first.ended).toEqual(new Error('refused'));

    await sees(await follow(), 'a', 'b');
  });

  it.concurrent('confirms what is in flight before it stops', async () => {
    const { follow, insert } = await createSlot();
    const first = await follow();
    await insert('a');
    await sees(first, 'a');
    const stopped = first.stop();
    await insert('b');
    first.shipments[0].resolve();
    expect(await stopped).toBeUndefined();

    await sees(await follow(), 'b');
  });

  it.concurrent('leaves JSON and times as they were written, whatever the DateStyle', async () => {
    const { db, follow } = await createSlot();
    await db.sql(`ALTER DATABASE ${db.name} SET DateStyle = German; ALTER DATABASE ${db.name} SET TimeZone = Japan`);
    const tail = await follow({ automatic: true });
    const row = { n: 'é', doc: '{"id":9007199254740993,  "p":1.10}', at: '2026-07-04 09:14:22.123456+00' };
    await db.sql('INSERT INTO t VALUES ($1, $2, $3)', Object.values(row));
    await eventually(() => expect(tail.rows).toEqual([row]));
  });

  it.concurrent('holds only a part of a large transaction, and confirms none of it until all is shipped', async () => {
    const { db, slot, follow } = await createSlot();
    const first = await follow();
    await db.sql("INSERT INTO t (n) SELECT repeat('x', 100000) FROM generate_series(1, 400)");
    const blocked = "SELECT FROM pg_stat_activity WHERE pid = $1 AND wait_event = 'WalSenderWriteData'";
    await eventually(
      async () => first.rows.length > 40 && (await db.sql(blocked, [(await slot()).active_pid])).length > 0,
    );
    const stopped = first.stop();
    expect(first.rows.length).toBeLessThan(50);
    first.shipments.forEach(({ resolve }) => resolve());
    await stopped;

    const second = await follow({ automatic: true });
    await eventually(() => second.rows.length === 400);
  });

  it.concurrent('gives up a connection that hangs', async () => {
    const { db, follow } = await createSlot();
    const proxy = await TcpProxy.start(postgres.port);
    cleanups.push(() => proxy.close());
    const tail = await follow({ url: proxy.reroute(db.url), timeoutMs: 2000 });
    proxy.hang();
    expect(await tail.ended).toEqual(new Error('Postgres does not answer'));
  });

  it.concurrent("moves a quiet table's slot past 200 MB written to another within 30 s", async () => {
    const { db, end, confirmed, follow } = await createSlot();
    const tail = await follow();
    await db.sql('CREATE TABLE other (filler text); ALTER TABLE other ALTER filler SET STORAGE EXTERNAL');
    for (let i = 0; i < 10; i++)
      await db.sql("INSERT INTO other SELECT repeat('x', 1000000) FROM generate_series(1, 20)");
    const position = await end();
    await eventually(() => confirmed(position), 30_000);
    expect(tail.rows).toEqual([]);
  });
});
