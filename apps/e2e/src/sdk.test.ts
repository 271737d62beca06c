import { Child, PACKAGE_ROOT } from '#surehook/local';
import { enqueue, Inbox, rawJson, reconcile, Surehook } from '#surehook/sdk';
import { createDatabase, eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

let surehook, admin, receiver, database, project;
const children = [];

beforeAll(async () => {
  [receiver, database] = await Promise.all([startReceiver(), createDatabase()]);
  await database.sql(`
    CREATE TABLE webhook_outbox (id bigserial PRIMARY KEY, event_id text UNIQUE NOT NULL, event_type text NOT NULL,
      payload json NOT NULL, tenant_id text, traceparent text, dispatched_at timestamptz, created_at timestamptz DEFAULT now())`);
  project = mkdtempSync(join(tmpdir(), 'surehook-receiver-'));
  const sources = join(project, 'sources.yaml');
  writeFileSync(sources, `outboxes: [{ name: shop, url: '${database.url}', table: webhook_outbox }]`);
  surehook = await startSurehook({ env: { SUREHOOK_SOURCES: sources } });
  admin = new Surehook({ url: surehook.url, key: surehook.adminKey });
  copyFileSync(join(PACKAGE_ROOT, 'docs/examples/receivers/receiver.mjs'), join(project, 'receiver.mjs'));
  const packages = { '@surehook/sdk': 'dist/libs/sdk/src', express: 'node_modules/express', pg: 'node_modules/pg' };
  for (const [name, target] of Object.entries(packages)) {
    mkdirSync(dirname(join(project, 'node_modules', name)), { recursive: true });
    symlinkSync(join(PACKAGE_ROOT, target), join(project, 'node_modules', name));
  }
});

afterAll(async () => {
  await Promise.all(children.map((child) => child.stop('SIGKILL')));
  await Promise.all([surehook.stop(), receiver.close(), database.drop()]);
  rmSync(project, { recursive: true });
});

async function startExample(env) {
  const child = new Child(process.execPath, ['receiver.mjs'], { cwd: project, env: { ...env, PORT: '0' } });
  children.push(child);
  const [, port] = await child.printed(/listening on port (\d+)/);
  const [, added] = await child.printed(/added: (\d+)/);
  return { child, url: `http://127.0.0.1:${port}/webhooks`, added: Number(added) };
}

it('applies each event exactly once, given duplicates, disorder, a crash in mid-processing and a gap', async () => {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  const endpoint = await admin.post('/v1/endpoints', { body: { tenant_id, url: hook.url } });
  const { key } = await admin.post('/v1/keys', { body: { role: 'read', tenant_id } });
  const env = {
    WEBHOOK_SECRET: endpoint.secret,
    ENDPOINT_ID: endpoint.id,
    DATABASE_URL: database.url,
    SUREHOOK_URL: surehook.url,
    SUREHOOK_KEY: key,
  };
  const first = await startExample(env);

  // The handler of one event stops between its write and its commit, for as long as the test holds this lock.
  const gate = await database.pool.connect();
  await gate.query(`
    SELECT pg_advisory_lock(1);
    CREATE FUNCTION stall() RETURNS trigger AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END' LANGUAGE plpgsql;
    CREATE TRIGGER stall AFTER INSERT ON payments FOR EACH ROW WHEN (NEW.cents = 20) EXECUTE FUNCTION stall()`);

  const numbers = Array.from({ length: 40 }, (_, at) => at + 1);
  const payment = (n) => ({ id: `pay_${n}`, subject: 'account', subject_version: n, data: { cents: n } });
  await admin.publishBatch(numbers.map((n) => ({ tenant_id, type: 'invoice.paid', ...payment(n) })));
  const webhooks = await Promise.all(numbers.map((n) => hook.requestFor(`pay_${n}`)));
  const withGap = webhooks.filter((_, at) => at < 10 || at >= 15).reverse();
  const pass = async (url, { headers, body }) => (await fetch(url, { method: 'POST', headers, body })).status;
  for (const webhook of withGap) {
    expect(await Promise.all([pass(first.url, webhook), pass(first.url, webhook)])).toEqual([204, 204]);
  }

  const stalled = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'";
  await eventually(async () => (await database.sql(stalled)).length === 1);
  await first.child.stop('SIGKILL');
  gate.release(true);

  const second = await startExample(env);
  expect(second.added).toBe(5);
  for (const webhook of webhooks) expect(await pass(second.url, webhook)).toBe(204);
  await eventually(async () => (await database.sql("SELECT FROM surehook_inbox WHERE status <> 'done'")).length === 0);
  const booked = await database.sql('SELECT event_id, cents::int FROM payments ORDER BY cents');
  expect(booked).toEqual(numbers.map((n) => ({ event_id: `pay_${n}`, cents: n })));
  expect(await database.sql('SELECT id FROM surehook_inbox WHERE attempts > 1')).toEqual([{ id: 'pay_20' }]);
});

async function reconciler(tenant_id) {
  const inbox = new Inbox(database.pool, { table: uniqueName() });
  await inbox.migrate();
  return {
    run: (options) => reconcile(admin, inbox, { tenant_id, ...options }),
    bodies: async () =>
      (await database.sql(`SELECT body FROM ${inbox.tables.events} ORDER BY sequence`)).map(({ body }) => body),
  };
}

it("reconciles from its saved cursor, and keeps the producer's bytes", async () => {
  const tenant_id = uniqueName();
  const data = '{"id":9007199254740993,\n "p":1.10,"10":2,"2":"}\\"{\\u0000"}';
  const publish = (length, type = 'a') =>
    admin.publishBatch(Array(length).fill({ tenant_id, type, data: rawJson(data) }));
  const { run, bodies } = await reconciler(tenant_id);

  await publish(250);
  expect(await run({ type: 'b' })).toEqual({ read: 0, added: 0 });
  expect(await run()).toEqual({ read: 250, added: 250 });
  await publish(3, 'b');
  expect(await run()).toEqual({ read: 3, added: 3 });
  expect(await run({ type: 'b' })).toEqual({ read: 3, added: 0 });
  expect(await run({ restart: true })).toEqual({ read: 253, added: 0 });
  expect((await bodies()).filter((body) => body.endsWith(`,"data":${data}}`))).toHaveLength(253);
});

it('uses `since` for the first run alone, even if that run finds nothing', async () => {
  const tenant_id = uniqueName();
  const { run } = await reconciler(tenant_id);
  const { accepted_at } = await admin.publish({ tenant_id, type: 'old', data: null });
  const since = new Date(Date.parse(accepted_at) + 1);
  expect(await run({ since })).toEqual({ read: 0, added: 0 });
  await admin.publish({ tenant_id, type: 'new', data: null });
  expect(await run({ since: new Date(Date.now() + 60_000) })).toEqual({ read: 1, added: 1 });
});

it('keeps its place when the events after it were purged, until it is told to restart', async () => {
  const tenant_id = uniqueName();
  const { run } = await reconciler(tenant_id);
  await admin.publish({ tenant_id, type: 'a', data: 1 });
  await run();
  await admin.publishBatch([2, 3].map((data) => ({ tenant_id, type: 'a', data })));
  await surehook.sql('UPDATE surehook_ingest.streams SET purged_through = 2 WHERE tenant_id = $1', [tenant_id]);
  await expect(run()).rejects.toMatchObject({ status: 410, code: 'cursor_expired' });
  await expect(run()).rejects.toMatchObject({ status: 410 });
  await run({ restart: true });
  expect(await run()).toEqual({ read: 0, added: 0 });
});

it("delivers what `enqueue` wrote, in the producer's trace", async () => {
  const [tenant_id, hook, traceId] = [uniqueName(), receiver.at(), 'ab'.repeat(16)];
  await admin.post('/v1/endpoints', { body: { tenant_id, url: hook.url } });
  const event = { tenant_id, type: 'a', data: rawJson('{"z":1.10, "a":9007199254740993}') };
  const id = await enqueue(database.pool, { ...event, traceparent: `00-${traceId}-${'cd'.repeat(8)}-01` });
  const { body, headers } = await hook.requestFor(id);
  expect(body.toString()).toContain(`"data":${event.data.text}}`);
  expect(headers.traceparent).toContain(traceId);
});
