import { randomBytes, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { checkOutbox } from '#apps/relay';
import { LocalPostgres } from '#surehook/local';
import { createDatabase, eventually, runCli, startReceiver, startSurehook, TcpProxy } from '#surehook/testing';
import { idsAt, insertRows, metricOf, SourcesFile, standardTable } from './outbox-fixtures';

const file = new SourcesFile();
let surehook, receiver, postgres, db, plain, proxy, outboxes;
const hooks = {};

/** A column's type, a value of it, and what that reads as. */
const TYPES = [
  ['char(12)', 'acme', 'acme'],
  ['padded', 'a b', 'a b'],
  ['varchar(12)', 'acme ', 'acme '],
  ['name', 'acme', 'acme'],
  ['"char"', 'a', 'a'],
  ['boolean', 'yes', 'true'],
  ['bigint', '9007199254740993', '9007199254740993'],
  ['numeric(6,2)', '1.1', '1.10'],
  ['float8', '0.1', '0.1'],
  ['uuid', 'A0EEBC999C0B4EF8BB6D6BB9BD380A11', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
  ['inet', '192.0.2.1', '192.0.2.1'],
  ['bytea', 'a', '\\x61'],
  ['bit(3)', '101', '101'],
  ['mood', 'glad', 'glad'],
  ['pair', '(,)', '(,)'],
  ['int[]', '{1, 2}', '{1,2}'],
  ['jsonb', '{"a":1}', '{"a": 1}'],
  ['date', '2026-03-01', '2026-03-01'],
  ['interval', '90 minutes', '01:30:00'],
  ['timestamp', '2026-03-01T10:00:00', '2026-03-01 10:00:00'],
  ['timestamptz', '2026-03-01T11:00:00+01', '2026-03-01 10:00:00+00'],
  ['tstzrange', '[2026-03-01T10:00Z,)', '["2026-03-01 10:00:00+00",)'],
];

// Every type is in the key, from which a row with no event_id gets its id.
const typedTable = (name) => `
  CREATE TABLE ${name} (${TYPES.map(([type], at) => `c${at} ${type}`)}, PRIMARY KEY (${TYPES.map((_, at) => `c${at}`)}),
    event_id char(20), event_type char(20), payload char(20), tenant_id padded, subject char(8), created_at moment,
    dispatched_at timestamptz);`;

const TABLES = `
  CREATE DOMAIN code AS char(12); CREATE DOMAIN padded AS code; CREATE DOMAIN moment AS timestamptz;
  CREATE TYPE mood AS ENUM ('glad'); CREATE TYPE pair AS (a int, b int);
  ${typedTable('typed_cdc')} ${typedTable('typed_poll')} ${standardTable('listed', 'tenant_id text')}
  CREATE ROLE abroad LOGIN SUPERUSER;
  ALTER ROLE abroad SET TimeZone = 'Asia/Kathmandu'; ALTER ROLE abroad SET DateStyle = 'German';
  ${['standard', 'order_of', 'backlog', 'polled', 'remade', 'republished', 'renaming', 'flaky', 'locked'].map((name) => standardTable(name)).join('')}
  CREATE TABLE rich (id bigserial PRIMARY KEY, event_id text, event_type text, payload text, created_at timestamptz,
    dispatched_at timestamptz, tenant_id text, subject text, subject_version int, api_version text, traceparent text);
  CREATE TABLE debezium (id uuid PRIMARY KEY, aggregatetype text, aggregateid text, type varchar(255), payload jsonb);
  CREATE SCHEMA "Shop";
  CREATE TABLE "Shop"."Out box" ("Key" uuid PRIMARY KEY DEFAULT gen_random_uuid(), ref text, kind text, "values" json,
    customer_id bigint, "Sent" timestamp);
  CREATE TABLE parted (id bigserial, event_id text, event_type text, payload jsonb, created_at timestamptz DEFAULT now(),
    dispatched_at timestamptz, PRIMARY KEY (id, created_at)) PARTITION BY RANGE (created_at);
  CREATE TABLE parted_rest PARTITION OF parted DEFAULT;
  CREATE TABLE typeless (id bigserial PRIMARY KEY, event_id text, payload jsonb);
  CREATE ROLE newcomer LOGIN;

  ${insertRows('backlog', 'old', 250)} UPDATE backlog SET dispatched_at = now() WHERE id <= 10;
  ${insertRows('backlog', 'large', 12, "to_jsonb(repeat('x', 900000))")}
  ${insertRows('parted', 'before', 150)}
  INSERT INTO debezium VALUES ('00000000-0000-0000-0000-000000000001', 'order', 'o0', 'OrderCreated', '{}');
  INSERT INTO "Shop"."Out box" (ref, kind, "values", customer_id) VALUES ('r0', 'a.b', '{"z":1, "a":1.10}', 42);`;

beforeAll(async () => {
  // The users' databases are on clusters of their own, as they are in life; one has no logical replication.
  [postgres, plain, receiver] = await Promise.all([
    LocalPostgres.start({ dir: join(file.dir, 'logical'), settings: { fsync: 'off' } }),
    LocalPostgres.start({ dir: join(file.dir, 'plain'), settings: { fsync: 'off', wal_level: 'replica' } }),
    startReceiver(),
  ]);
  db = await createDatabase(postgres.url);
  const plainDb = await createDatabase(plain.url);
  await Promise.all([db.sql(TABLES), plainDb.sql(standardTable('t') + insertRows('t', 'p', 3))]);
  await plainDb.pool.end();
  proxy = await TcpProxy.start(postgres.port);
  const as = (username) => Object.assign(new URL(db.url), { username }).href;
  const outbox = (name, more = {}) => ({ name, url: db.url, table: name, tenant_id: name, ...more });
  const columns = {
    event_id: 'ref',
    event_type: 'kind',
    payload: 'values',
    tenant_id: 'customer_id',
    dispatched_at: 'Sent',
  };
  outboxes = [
    ...['standard', 'order_of', 'backlog', 'parted', 'remade', 'republished', 'renaming', 'typeless'].map((name) =>
      outbox(name),
    ),
    outbox('rich', { tenant_id: undefined }),
    outbox('debezium', { layout: 'debezium' }),
    outbox('Re-named', { table: 'Shop.Out box', tenant_id: undefined, columns }),
    ...['cdc', 'poll'].map((mode) => outbox(`typed_${mode}`, { mode, url: as('abroad') })),
    outbox('listed'),
    outbox('polled', { mode: 'poll' }),
    outbox('plain_poll', { url: plainDb.url, table: 't', mode: 'poll' }),
    outbox('plain_cdc', { url: plainDb.url, table: 't' }),
    outbox('flaky', { url: proxy.reroute(db.url) }),
    outbox('locked', { url: as('newcomer') }),
    outbox('scripted', { url: as('relay_role'), table: 'App.events', tenant_id: undefined }),
    outbox('absent', { table: 'Standard' }),
    outbox('tenantless', { table: 'standard', tenant_id: undefined }),
  ];
  const env = { SUREHOOK_SOURCES: file.write(outboxes, [{ topic: 'no.such.topic', start: 'latest' }]) };
  // The endpoints come first, as in a cut-over.
  surehook = await startSurehook({
    env: { ...env, SUREHOOK_RELAY_TIMEOUT: '6s' },
    services: ['control ingest delivery history'],
  });
  for (const tenant_id of ['42', ...outboxes.map(({ name }) => name)]) {
    hooks[tenant_id] = receiver.at();
    await surehook.api.createEndpoint({ tenant_id, url: hooks[tenant_id].url });
  }
  await surehook.add('relay');
});

afterAll(async () => {
  await surehook?.stop();
  await Promise.all([receiver?.close(), proxy?.close(), db?.pool.end()]);
  await Promise.all([postgres?.stop(), plain?.stop()]);
  file.remove();
});

const source = async (name) => (await surehook.api.list('/v1/sources')).find((each) => each.name === name);
const reaches = (name, expected) => eventually(async () => expect(await source(name)).toMatchObject(expected));
const says = (name, text) => reaches(name, { state: 'failing', error: expect.stringContaining(text) });
const bodyOf = async (tenant, id) => (await hooks[tenant].requestFor(id)).body.toString();
const allMarked = (table, column = 'dispatched_at') =>
  eventually(async () => expect(await db.sql(`SELECT * FROM ${table} WHERE ${column} IS NULL`)).toEqual([]));

/** Waits until the first scan is over, so that rows come from the log. */
async function streaming(table) {
  await eventually(
    async () =>
      (await surehook.sql('SELECT FROM surehook_relay.sources WHERE name = $1 AND scanned IS NOT NULL', [table]))
        .length > 0,
  );
}

describe('an outbox', () => {
  it.concurrent('sends a row as it is, and marks it', async () => {
    await streaming('standard');
    await db.sql(`INSERT INTO standard (event_id, event_type, payload, created_at)
                  VALUES ('e1', 'invoice.paid', '{"id":9007199254740993,"p":1.10}', '2026-07-04 11:14:22.123456+02')`);
    const body = await bodyOf('standard', 'e1');
    expect(JSON.parse(body)).toMatchObject({
      type: 'invoice.paid',
      created: expect.stringMatching(/^2026-07-04T09:14:22.123/),
    });
    expect(body).toContain('"data":{"p": 1.10, "id": 9007199254740993}');
    await allMarked('standard');
  });

  it.concurrent(
    'sends one whole webhook for 1 MB that is inserted, updated and deleted in one transaction',
    async () => {
      await streaming('order_of');
      const noise = randomBytes(750_000).toString('base64');
      await db.sql(`${insertRows('order_of', 'big', 1, `'"${noise}"'`)}
      UPDATE order_of SET event_type = 'other' WHERE event_id = 'big1'; DELETE FROM order_of WHERE event_id = 'big1'`);
      await db.sql(insertRows('order_of', 'after', 1));
      await hooks.order_of.requestFor('after1');
      expect(JSON.parse(await bodyOf('order_of', 'big1'))).toMatchObject({ type: 'order.paid', data: noise });
      expect(hooks.order_of.received.filter(({ headers }) => headers['webhook-id'] === 'big1')).toHaveLength(1);
    },
  );

  it.concurrent.each(['order_of', 'polled'])(
    'sends late commits, and nothing rolled back or imported (%s)',
    async (table) => {
      await reaches(table, { state: 'running' });
      if (table !== 'polled') await streaming(table);
      const a = await db.pool.connect();
      await a.query(`BEGIN; ${insertRows(table, 'A', 1)}`);
      await db.sql(insertRows(table, 'B', 1));
      await hooks[table].requestFor('B1');
      await db.sql(`BEGIN; ${insertRows(table, 'C', 1)} ROLLBACK`);
      await db.sql(
        `INSERT INTO ${table} (event_id, event_type, payload, dispatched_at) VALUES ('C2', 'a', '1', now())`,
      );
      await a.query('COMMIT').finally(() => a.release());
      await hooks[table].requestFor('A1');
      await allMarked(table);
      const events = await surehook.api.list('/v1/events', { tenant_id: table });
      expect(events.map(({ id }) => id).filter((id) => /^[ABC]/.test(id))).toEqual(['B1', 'A1']);
    },
  );

  it.concurrent('starts with the undispatched rows, in order', async () => {
    await hooks.backlog.until(() => idsAt(hooks.backlog).size === 252);
    const events = await surehook.sql("SELECT id FROM surehook.events WHERE id LIKE 'old%' ORDER BY sequence");
    expect(events.map(({ id }) => id)).toEqual(Array.from({ length: 240 }, (_, i) => `old${i + 11}`));
    await allMarked('backlog');
  });

  it.concurrent('carries the optional columns, and keeps bad rows without stopping', async () => {
    await streaming('rich');
    const trace = randomBytes(16).toString('hex');
    await db.sql(`INSERT INTO rich (event_id, event_type, payload, tenant_id) VALUES
      ('broken', 'a', '{oops', 'rich'), ('untyped', NULL, '1', 'rich'), ('nobody', 'a', '1', NULL),
      ('huge', 'a', '"' || repeat('x', 3000000) || '"', 'rich'), (NULL, 'nameless', '1', 'rich')`);
    await db.sql(`INSERT INTO rich VALUES (DEFAULT, 'good', 'a', '{"z":1,  "a":2}', NULL, NULL, 'rich', 'inv_1', 7, 'v2',
      '00-${trace}-b7ad6b7169203331-01')`);
    const { body, headers } = await hooks.rich.requestFor('good');
    expect(JSON.parse(body)).toMatchObject({ subject: 'inv_1', subject_version: 7, api_version: 'v2' });
    expect(body.toString()).toContain('"data":{"z":1,  "a":2}');
    expect(headers.traceparent).toContain(trace);
    await hooks.rich.until((received) => received.some((each) => each.body.includes('nameless')));
    await eventually(async () => {
      const rejected = await surehook.api.list('/v1/rejected-inputs', { source: 'rich' });
      expect(rejected.map(({ origin }) => origin.row).sort()).toEqual(['1', '2', '3', '4']);
      expect(rejected.find(({ origin }) => origin.row === '4').code).toBe('data_too_large');
    });
    await allMarked('rich');
  });

  it.concurrent("reads Debezium's columns", async () => {
    await hooks.debezium.requestFor('00000000-0000-0000-0000-000000000001');
    await streaming('debezium');
    const id = randomUUID();
    await db.sql(`INSERT INTO debezium VALUES ('${id}', 'order', 'o1', 'OrderPaid', '[1]'); DELETE FROM debezium`);
    expect(JSON.parse(await bodyOf('debezium', id))).toMatchObject({ type: 'OrderPaid', subject: 'o1', data: [1] });
  });

  it.concurrent('reads renamed columns in another schema, as spelled', async () => {
    expect(await bodyOf('42', 'r0')).toContain('"data":{"z":1, "a":1.10}');
    await streaming('Re-named');
    await db.sql(
      `INSERT INTO "Shop"."Out box" (ref, kind, "values", customer_id) VALUES ('r1', 'a.b', '{"z":2, "a":1.10}', 42)`,
    );
    expect(await bodyOf('42', 'r1')).toContain('"data":{"z":2, "a":1.10}');
    await allMarked('"Shop"."Out box"', '"Sent"');
  });

  it.concurrent.each(['cdc', 'poll'])('reads every type of column alike, in mode %s', async (mode) => {
    const name = `typed_${mode}`;
    if (mode === 'cdc') await streaming(name);
    await db.sql(`INSERT INTO ${name} VALUES (${TYPES.map(([, value]) => `'${value}'`)},
      NULL, 'order.paid', '{"n": 1}', '${name}', 'o1', '1900-03-01T10:00:00.5Z')`);
    const [{ body }] = await hooks[name].requests(1);
    const event = JSON.parse(body);
    expect(event).toMatchObject({ type: 'order.paid', subject: 'o1', created: '1900-03-01T10:00:00.500Z' });
    expect(String(body)).toContain('"data":{"n": 1}}');
    expect(await surehook.sql('SELECT original_id FROM surehook_ingest.events WHERE id = $1', [event.id])).toEqual([
      { original_id: `${name}:${TYPES.map(([, , text]) => text)}` },
    ]);
    await allMarked(name);
  });

  it.concurrent("gives the fixed tenant no row whose tenant's column the publication left out", async () => {
    await streaming('listed');
    await db.sql(`ALTER PUBLICATION surehook_listed SET TABLE listed (id, event_id, event_type, payload, dispatched_at);
      INSERT INTO listed (event_id, event_type, payload, tenant_id) VALUES ('unlisted', 'a', '1', 'standard')`);
    await hooks.standard.requestFor('unlisted');
    await eventually(async () =>
      expect((await surehook.api.list('/v1/rejected-inputs', { source: 'listed' }))[0]).toMatchObject({
        tenant_id: null,
        reason: expect.stringContaining('without its column tenant_id'),
      }),
    );
    expect(await surehook.api.list('/v1/events', { tenant_id: 'listed' })).toEqual([]);
  });

  it.concurrent('shows a row that matches no endpoint on its outbox', async () => {
    await db.sql(
      "INSERT INTO rich (event_id, event_type, payload, tenant_id, id) VALUES ('u1', 'a', '1', 'rihc', 999)",
    );
    await reaches('rich', { unmatched: { count: 1, last: { id: 'u1', tenant_id: 'rihc' } } });
  });

  it.concurrent('reads a partitioned table', async () => {
    await streaming('parted');
    await db.sql(insertRows('parted', 'after', 5));
    await hooks.parted.until(() => idsAt(hooks.parted).size === 155);
    await allMarked('parted');
  });

  it.concurrent('is polled where there is no logical replication', async () => {
    await hooks.plain_poll.until(() => idsAt(hooks.plain_poll).size === 3);
    await reaches('plain_poll', { kind: 'outbox', mode: 'poll', state: 'running', lag: 0, lag_unit: 'rows' });
  });

  it.concurrent('survives the loss of its table, and of its publication', async () => {
    await streaming('remade');
    await db.sql(`DROP TABLE remade; ${standardTable('remade')} ${insertRows('remade', 'table', 1)}`);
    await hooks.remade.requestFor('table1');
    await db.sql(`DROP PUBLICATION surehook_remade; ${insertRows('remade', 'publication', 1)}`);
    await hooks.remade.requestFor('publication1');
    await reaches('remade', { state: 'running', slot_lost_at: expect.any(String) });
    await db.sql(`${insertRows('remade', 'streamed', 1)} DELETE FROM remade`);
    await hooks.remade.requestFor('streamed1');
  });

  it.concurrent('keeps a row that is written and deleted once its publication is whole again', async () => {
    await streaming('republished');
    // The lock holds the scan at its marks, so the slot has not yet come to the row that had no publication.
    const holder = await db.pool.connect();
    await holder.query('SELECT pg_advisory_lock(1)');
    await db.sql(`
      CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
      CREATE TRIGGER wait BEFORE UPDATE ON republished EXECUTE FUNCTION wait()`);
    await db.sql(`DROP PUBLICATION surehook_republished; ${insertRows('republished', 'unpublished', 1)}`);
    await hooks.republished.requestFor('unpublished1');
    await db.sql(`${insertRows('republished', 'fleeting', 1)} DELETE FROM republished WHERE event_id = 'fleeting1'`);
    await holder.query('SELECT pg_advisory_unlock(1)').finally(() => holder.release());
    await hooks.republished.requestFor('fleeting1');
  });

  it.concurrent('keeps a row that was written while a column had another name', async () => {
    await streaming('renaming');
    await db.sql(`ALTER TABLE renaming RENAME payload TO doc;
      INSERT INTO renaming (event_id, event_type, doc) VALUES ('astray', 'a', '"kept"');
      ALTER TABLE renaming RENAME doc TO payload; ${insertRows('renaming', 'next', 1)}`);
    await hooks.renaming.requestFor('next1');
    await eventually(async () => {
      const [rejected] = await surehook.api.list('/v1/rejected-inputs', { source: 'renaming' });
      expect(JSON.parse(rejected.text)).toMatchObject({ event_id: 'astray', doc: '"kept"' });
    });
    expect(await db.sql("SELECT dispatched_at FROM renaming WHERE event_id = 'astray'")).toEqual([
      { dispatched_at: null },
    ]);
  });

  it.concurrent('catches up after its database was out of reach', async () => {
    await streaming('flaky');
    proxy.cut();
    await db.sql(insertRows('flaky', 'cut', 20));
    await says('flaky', 'Cannot connect');
    proxy.restore();
    await hooks.flaky.until(() => idsAt(hooks.flaky).size === 20);
    await reaches('flaky', { state: 'running', error: null, lag: expect.any(Number), lag_unit: 'bytes' });
  });
});

describe('a misconfigured source', () => {
  const check = (name) =>
    checkOutbox({ layout: 'standard', mode: 'cdc', columns: {}, ...outboxes.find((each) => each.name === name) });

  it.concurrent.each([
    ['plain_cdc', 'ALTER SYSTEM SET wal_level = logical'],
    ['typeless', 'has no column event_type'],
    ['absent', 'There is no table Standard'],
    ['tenantless', 'give the outbox a fixed tenant_id'],
  ])('%s says "%s" everywhere, and leaves the relay ready', async (name, cure) => {
    await says(name, cure);
    const relay = surehook.service('relay');
    expect(relay.logs).toContain(cure);
    expect(await metricOf(relay, 'source_up', name)).toBe(0);
    expect((await check(name)).faults).toEqual([expect.stringContaining(cure)]);
    await relay.ready();
  });

  it.concurrent('is listed beside the event store and the topics, for the admin alone', async () => {
    await reaches('event store', { kind: 'event_store', state: 'running' });
    await reaches(`${surehook.prefix}.events`, { kind: 'topic', state: 'running', lag: expect.any(Number) });
    await says('no.such.topic', 'Cannot read the topic');
    const { key } = await surehook.api.ok('POST', '/v1/keys', { role: 'tenant', tenant_id: 'standard' });
    expect((await surehook.api.as(key).get('/v1/sources')).status).toBe(403);
    expect((await surehook.api.as(undefined).get('/v1/sources')).status).toBe(401);
  });

  it.concurrent('works once the statements that it names are run', async () => {
    await db.sql(insertRows('locked', 'waiting', 1));
    const { faults } = await check('locked');
    expect(faults).toHaveLength(4);
    for (const fault of faults) await db.sql(/run (.*?)(, or use mode: poll)?$/.exec(fault)[1]);
    await hooks.locked.requestFor('waiting1');
    expect(await check('locked')).toEqual({
      faults: [],
      warnings: [expect.stringContaining('max_slot_wal_keep_size')],
    });
  });

  it.concurrent('works once the output of `outbox sql` is run, which is safe to repeat', async () => {
    const { stdout } = await runCli(['outbox', 'sql', 'scripted'], { SUREHOOK_SOURCES: file.path });
    await db.sql(stdout);
    await db.sql(stdout);
    await streaming('scripted');
    await db.sql(
      `INSERT INTO "App".events (event_id, tenant_id, event_type, payload) VALUES ('s1', 'scripted', 'a', '1')`,
    );
    await hooks.scripted.requestFor('s1');
    await allMarked('"App".events');
  });
});
