import { log, Settings } from '#surehook/runtime';
import { createInstall, eventually } from '#surehook/testing';
import { ConcurrentIndex, migrateDatabase } from '.';

log.level = 'silent';

const migration = (name, text) =>
  class {
    name = name;
    up = (runner) => runner.query(text);
  };

const Table = migration('Table1000000000001', 'CREATE TABLE surehook.orders AS SELECT generate_series(1, 100) AS n');
const Column = migration('Column1000000000002', 'ALTER TABLE surehook.orders ADD COLUMN note text');
class Index1000000000003 extends ConcurrentIndex {
  index = { name: 'orders_by_n', table: 'surehook.orders', on: '(n)', unique: true };
}

let install, sessions;
const sql = (text) => install.sql(text);
const migrate = async (migrations, options) =>
  (await migrateDatabase(new Settings(install.env), { migrations, ensure: async () => {} }, options)).migrations;
const indexes = () => sql("SELECT indisvalid FROM pg_index WHERE indrelid = 'surehook.orders'::regclass");

async function session(text) {
  const client = await install.database.pool.connect();
  sessions.push(client.on('error', () => undefined));
  await client.query(text);
  return client;
}

const waiter = (start) =>
  eventually(async () => {
    const [{ pid }] = await sql(`SELECT pid FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock' AND starts_with(query, '${start}')`);
    return pid;
  });

beforeEach(async () => {
  [install, sessions] = [await createInstall(), []];
  await migrate([Table]);
});

afterEach(async () => {
  for (const client of sessions) client.release(true);
  await install.database.drop();
});

it('keeps the migrations before one that fails, and nothing of that one', async () => {
  const Broken = migration('Broken1000000000004', 'CREATE TABLE surehook.half (); SELECT 1 / 0');
  await expect(migrate([Broken, Column, Table])).rejects.toThrow('Broken1000000000004: division by zero');
  expect(await sql("SELECT to_regclass('surehook.half') AS half")).toEqual([{ half: null }]);
  expect(await migrate([Table, Column])).toEqual([]);
});

it('lets writes pass while a long reader blocks an ALTER, and applies it once the reader ends', async () => {
  const reader = await session('BEGIN; SELECT FROM surehook.orders');
  const migrating = migrate([Table, Column]);
  for (const n of [101, 102]) {
    await waiter('ALTER TABLE');
    await sql(`SET lock_timeout = '5s'; INSERT INTO surehook.orders VALUES (${n})`);
  }
  await reader.query('COMMIT');
  expect(await migrating).toEqual(['Column1000000000002']);
});

it('gives up in the end, and names the process in its way', async () => {
  const reader = await session('BEGIN; SELECT FROM surehook.orders');
  await expect(migrate([Table, Column], { patienceMs: 500 })).rejects.toThrow(
    new RegExp(`Column1000000000002 could not get a lock.*: ${reader.processID}`),
  );
});

it("waits out deadlock_timeout now and then, when the lock in its way is of autovacuum's kind", async () => {
  await session('BEGIN; LOCK surehook.orders IN SHARE UPDATE EXCLUSIVE MODE');
  const timeouts = [];
  class Spy1000000000002 {
    async up(runner) {
      timeouts.push((await runner.query('SHOW lock_timeout'))[0].lock_timeout);
      if (timeouts.length < 5) await new Column().up(runner);
    }
  }
  await migrate([Table, Spy1000000000002]);
  expect(timeouts).toEqual(['200ms', '200ms', '200ms', '200ms', '1200ms']);
});

it('builds an index while writes go on, and once only when copies race', async () => {
  const writer = await session('BEGIN; INSERT INTO surehook.orders VALUES (101)');
  const copies = [1, 2, 3].map(() => migrate([Table, Index1000000000003]));
  await waiter('CREATE UNIQUE INDEX');
  await sql("SET lock_timeout = '5s'; INSERT INTO surehook.orders VALUES (102)");
  await writer.query('COMMIT');
  expect((await Promise.all(copies)).flat()).toEqual(['Index1000000000003']);
  expect(await indexes()).toEqual([{ indisvalid: true }]);
});

it('builds an index although a copy of release 0.1.0 waits for its turn', async () => {
  const writer = await session('BEGIN; INSERT INTO surehook.orders VALUES (101)');
  const migrating = migrate([Table, Index1000000000003]);
  await waiter('CREATE UNIQUE INDEX');
  // With a long timeout of its own, it is the build that Postgres ends to break their deadlock.
  const released = await session("SET deadlock_timeout = '1h'");
  const turn = released.query("SELECT pg_advisory_lock(hashtext('surehook migrate'))");
  await waiter('SELECT pg_advisory_lock');
  await writer.query('COMMIT');
  await turn;
  await released.query('SELECT pg_advisory_unlock_all()');
  expect(await migrating).toEqual(['Index1000000000003']);
  expect(await indexes()).toEqual([{ indisvalid: true }]);
});

it('builds an index again after an interrupted build, and not after a finished one', async () => {
  const writer = await session('BEGIN; INSERT INTO surehook.orders VALUES (101)');
  const interrupted = migrate([Table, Index1000000000003]).catch((error) => error.message);
  await sql(`SELECT pg_terminate_backend(${await waiter('CREATE UNIQUE INDEX')})`);
  expect(await interrupted).toMatch(/Index1000000000003: terminating connection/);
  await writer.query('COMMIT');
  expect(await indexes()).toEqual([{ indisvalid: false }]);

  await migrate([Table, Index1000000000003]);
  expect(await indexes()).toEqual([{ indisvalid: true }]);

  const identity = () => sql("SELECT 'surehook.orders_by_n'::regclass::oid");
  const built = await identity();
  await sql("DELETE FROM surehook.migrations WHERE name LIKE 'Index%'");
  expect(await migrate([Table, Index1000000000003])).toEqual(['Index1000000000003']);
  expect(await identity()).toEqual(built);
});
