import { KafkaClient } from '#surehook/kafka';
import { Child, PACKAGE_ROOT } from '#surehook/local';
import { sharedKafkaBrokers, startReceiver, startSurehook, TestRegistry, uniqueName } from '#surehook/testing';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SourcesFile } from './outbox-fixtures';

const cwd = join(PACKAGE_ROOT, 'apps/ingest/test/confluent');
const file = new SourcesFile();
const prefix = uniqueName();
const kafka = new KafkaClient({ brokers: sharedKafkaBrokers().split(',') });
let registry, surehook, receiver;

afterAll(async () => {
  await Promise.all([surehook?.stop(), receiver?.close(), kafka.close(), registry?.close()]);
  file.remove();
});

async function serialize() {
  const venv = join(file.dir, 'venv');
  await new Child('python3', ['-m', 'venv', venv]).succeeded();
  await new Child(join(venv, 'bin/pip'), ['install', '-q', '-r', 'requirements.txt'], { cwd }).succeeded();
  const { stdout } = await promisify(execFile)(join(venv, 'bin/python'), ['records.py', registry.url], { cwd });
  return JSON.parse(stdout);
}

it("delivers what Confluent's Python serializers write", async () => {
  [registry, receiver] = [await TestRegistry.start(), await startReceiver()];
  const records = await serialize();
  if (process.env.SUREHOOK_TEST_RECORD) {
    writeFileSync(join(cwd, 'recorded.json'), JSON.stringify({ schemas: registry.schemas, records }, null, 2));
  }
  const sources = records.map(({ name, source }) => ({
    ...source,
    topic: `${prefix}.${name}`,
    type: name,
    start: 'earliest',
    schema_registry: { url: registry.url },
  }));
  await kafka.ensureTopics(sources.map(({ topic }) => ({ name: topic, partitions: 1 })));
  surehook = await startSurehook({ prefix, env: { SUREHOOK_SOURCES: file.write([], sources) } });
  const hook = receiver.at();
  await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });

  const bytes = (base64) => (base64 ? Buffer.from(base64, 'base64') : undefined);
  await kafka.producer().send(
    records.map(({ name, key, value, headers }) => ({
      topic: `${prefix}.${name}`,
      shard: 0,
      key: bytes(key),
      value: bytes(value),
      headers: Object.fromEntries(Object.entries(headers).map(([header, base64]) => [header, bytes(base64)])),
    })),
  );
  const events = (await hook.requests(records.length)).map(({ body }) => ({
    ...JSON.parse(body),
    data: /"data":(.*)}$/s.exec(String(body))[1],
  }));
  expect(records.map(({ name }) => events.find(({ type }) => type === name))).toMatchObject(
    records.map(({ event }) => event),
  );
}, 600_000);
