import { Child, freePort, PACKAGE_ROOT, resolveJars } from '#surehook/local';
import { createDatabase, createInstall, eventually, startReceiver, uniqueName } from '#surehook/testing';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PAYLOAD = '{"n": 9007199254740993, "p": 1.10, "payload": "é"}';
const JSON_CONVERTER = 'org.apache.kafka.connect.json.JsonConverter';
const both = (settings) =>
  Object.fromEntries(
    ['key', 'value'].flatMap((side) => Object.entries(settings).map(([name, value]) => [`${side}.${name}`, value])),
  );

/** One connector for each way that users set their converters. */
const CONVERTERS = {
  wrapped: both({ converter: JSON_CONVERTER }),
  quoted: both({ converter: JSON_CONVERTER, 'converter.schemas.enable': false }),
  plain: both({ converter: 'org.apache.kafka.connect.storage.StringConverter' }),
};

const dir = mkdtempSync(join(tmpdir(), 'surehook-debezium-'));
const prefix = uniqueName();
let shop, surehook, receiver, connect;

function write(name, text) {
  writeFileSync(join(dir, name), text);
  return join(dir, name);
}

const properties = (name, values) =>
  write(
    `${name}.properties`,
    Object.entries(values)
      .map((entry) => entry.join('='))
      .join('\n'),
  );

function connector(shape) {
  const { hostname, port, username, password } = new URL(shop.url);
  return properties(shape, {
    name: shape,
    'connector.class': 'io.debezium.connector.postgresql.PostgresConnector',
    'database.hostname': hostname,
    'database.port': port,
    'database.user': username,
    'database.password': password,
    'database.dbname': shop.name,
    'plugin.name': 'pgoutput',
    'slot.name': `${shop.name}_${shape}`,
    'publication.name': 'outbox',
    'snapshot.mode': 'no_data',
    'topic.prefix': `${prefix}.${shape}`,
    'topic.creation.default.partitions': 1,
    'topic.creation.default.replication.factor': 1,
    transforms: 'outbox',
    'transforms.outbox.type': 'io.debezium.transforms.outbox.EventRouter',
    'transforms.outbox.route.topic.replacement': `${prefix}.${shape}.\${routedByValue}`,
    'transforms.outbox.table.fields.additional.placement': 'type:header:eventType',
    ...CONVERTERS[shape],
  });
}

beforeAll(async () => {
  [shop, receiver] = await Promise.all([createDatabase(), startReceiver()]);
  await shop.sql(`
    CREATE TABLE outbox (id uuid PRIMARY KEY, aggregatetype text NOT NULL, aggregateid text NOT NULL,
                         type text NOT NULL, payload jsonb);
    CREATE PUBLICATION outbox FOR TABLE outbox`);
  const shapes = Object.keys(CONVERTERS);
  const topics = shapes.map((shape) => ({
    topic: `${prefix}.${shape}.order`,
    start: 'earliest',
    format: 'debezium',
    tenant_id: shape,
  }));
  surehook = await createInstall({
    prefix,
    env: { SUREHOOK_SOURCES: write('sources.yaml', JSON.stringify({ topics })) },
  });
  const worker = properties('worker', {
    'bootstrap.servers': surehook.brokers,
    'plugin.discovery': 'service_load',
    listeners: `http://127.0.0.1:${await freePort()}`,
    'offset.storage.file.filename': 'offsets',
    ...CONVERTERS.wrapped,
  });
  const jars = await resolveJars(join(PACKAGE_ROOT, 'infra/debezium/pom.xml'));
  const main = 'org.apache.kafka.connect.cli.ConnectStandalone';
  connect = new Child(
    'java',
    ['-Xmx512m', '-XX:TieredStopAtLevel=1', '-cp', jars, main, worker, ...shapes.map(connector)],
    { cwd: dir },
  );
  await surehook.start();
  const streaming = 'SELECT FROM pg_stat_replication JOIN pg_replication_slots ON pid = active_pid WHERE database = $1';
  await eventually(async () => {
    const senders = await shop.sql(`${streaming} AND state = 'streaming'`, [shop.name]);
    if (senders.length < shapes.length) throw new Error(`Debezium is not streaming:\n${connect.output.slice(-4000)}`);
  }, 300_000);
}, 900_000);

afterAll(async () => {
  await connect?.stop('SIGKILL');
  await Promise.all([surehook?.stop(), shop?.drop(), receiver?.close()]);
  rmSync(dir, { recursive: true });
});

it("delivers a row that Debezium's outbox router carried, the same through each converter", async () => {
  const hooks = Object.keys(CONVERTERS).map((tenant_id) => ({ tenant_id, hook: receiver.at() }));
  for (const { tenant_id, hook } of hooks) await surehook.api.createEndpoint({ tenant_id, url: hook.url });
  const id = randomUUID();
  await shop.sql(`BEGIN;
    INSERT INTO outbox VALUES ('${id}', 'order', 'o1', 'order.placed', '${PAYLOAD}');
    DELETE FROM outbox;
    COMMIT`);

  for (const { hook } of hooks) {
    const body = String((await hook.requestFor(id)).body);
    expect(JSON.parse(body)).toMatchObject({ id, type: 'order.placed', subject: 'o1' });
    expect(body.slice(body.indexOf('"data":'))).toBe(`"data":${PAYLOAD}}`);
  }
  expect(await surehook.api.list('/v1/rejected-inputs')).toEqual([]);
});
