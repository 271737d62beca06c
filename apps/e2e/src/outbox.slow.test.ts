import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { LocalKafka, LocalPostgres } from '#surehook/local';
import { createDatabase, eventually, listen, startSurehook } from '#surehook/testing';
import { insertRows, metricOf, SourcesFile, standardTable } from './outbox-fixtures';

const MINUTES = 60_000;
const file = new SourcesFile();
const arrived = new Set();
// Keeps ids alone: the scripted receiver would keep 300,000 bodies.
const receiver = createServer((request, response) => {
  arrived.add(request.headers['webhook-id']);
  request.resume().on('end', () => response.writeHead(204).end());
});
let surehook, postgres, kafka, db, relay;

beforeAll(async () => {
  [postgres, kafka] = await Promise.all([
    LocalPostgres.start({ dir: join(file.dir, 'postgres') }),
    LocalKafka.start({ dir: join(file.dir, 'kafka') }),
  ]);
  db = await createDatabase(postgres.url);
  await db.sql(standardTable('t'));
  surehook = await startSurehook({
    env: { SUREHOOK_SOURCES: file.write([{ name: 'shop', url: db.url, table: 't', tenant_id: 'acme' }]) },
    database: await createDatabase(postgres.url),
    brokers: kafka.brokers,
    services: ['control ingest delivery'],
  });
  relay = await surehook.add('relay', { NODE_OPTIONS: '--max-old-space-size=256' });
  const url = `http://127.0.0.1:${await listen(receiver)}/`;
  await surehook.api.createEndpoint({ tenant_id: 'acme', url, max_concurrency: 64 });
}, 5 * MINUTES);

afterAll(async () => {
  await surehook?.stop();
  receiver.close().closeAllConnections();
  await db?.pool.end();
  await Promise.all([postgres?.stop(), kafka?.kill()]);
  file.remove();
});

// The rows of these tests are deleted as they are written, so no scan can make up for what the slot loses.
async function write(prefix, count, payload = undefined) {
  const scanned = "SELECT FROM surehook_relay.sources WHERE name = 'shop' AND scanned IS NOT NULL";
  await eventually(async () => (await surehook.sql(scanned)).length > 0);
  arrived.clear();
  await db.sql(`${insertRows('t', prefix, count, payload)} DELETE FROM t`);
}

it(
  'loses no row when Kafka is down for 15 s and the relay is killed meanwhile',
  async () => {
    await kafka.kill();
    await write('outage', 100);
    // The length of the outage is the input: it outlasts every timer that might confirm the rows.
    await delay(15_000);
    expect((await fetch(`${relay.url}/readyz`)).status).toBe(503);
    await relay.kill();
    await Promise.all([kafka.start(), relay.start()]);
    await eventually(() => expect(arrived.size).toBe(100), 2 * MINUTES);
  },
  5 * MINUTES,
);

it(
  'sends 300,000 rows of 1 KB from one transaction, with a 256 MB heap and a restart midway',
  async () => {
    await write('bulk', 300_000, "jsonb_build_object('n', n, 'filler', repeat(md5(n::text), 31))");
    await eventually(async () => (await metricOf(relay, 'rows_total', 'shop')) > 100_000, 10 * MINUTES);
    expect(await metricOf(relay, 'rows_total', 'shop')).toBeLessThan(300_000);
    await relay.restart('kill');
    await eventually(() => expect(arrived.size).toBe(300_000), 20 * MINUTES);
    expect(relay.running).toBe(true);
  },
  30 * MINUTES,
);
