import { LocalKafka } from '#surehook/local';
import { log } from '#surehook/runtime';
import { eventually } from '#surehook/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { metric, numbers, Playground } from '../test/playground';

const dir = mkdtempSync(join(tmpdir(), 'surehook-leaders-'));
const properties = { 'leader.imbalance.check.interval.seconds': 2 };
let cluster, kafka;
log.level = 'silent';

beforeAll(async () => {
  cluster = await LocalKafka.start({ dir, size: 3, heap: '256m', properties });
  kafka = new Playground({ brokers: cluster.brokers.split(',') });
}, 300_000);

afterAll(async () => {
  await kafka?.close().finally(() => cluster.kill());
  rmSync(dir, { recursive: true, force: true });
});

it('follows a preferred-leader election, in which the old leader stays up', async () => {
  const topic = await kafka.topic();
  const reader = kafka.consume(topic);
  await kafka.send(topic, ['before']);
  await reader.gets(['before']);
  const old = reader.partitions[0].leader;
  await kafka.client.preferOtherLeaders(topic);
  await eventually(() => expect([old, undefined]).not.toContain(reader.partitions[0].leader));
  await kafka.send(topic, ['after']);
  await reader.gets(['before', 'after']);
  expect(reader.partitions[0].leader).toBe((await kafka.client.describeTopic(topic)).partitions[0].leader);
  expect(await metric('surehook_kafka_offset_resets_total', topic)).toBe(0);
}, 180_000);

it('loses and reorders no acknowledged record while each broker in turn is stopped or killed', async () => {
  const topic = await kafka.topic({ partitions: 6 });
  const { partitions, config } = await kafka.client.describeTopic(topic);
  expect([partitions[0].replicas, config['min.insync.replicas']]).toEqual([3, '2']);

  const reader = kafka.consume(topic);
  let [sent, sending] = [0, true];
  const load = (async () => {
    for (; sending; sent++) {
      await kafka.producer.send([0, 1, 2, 3, 4, 5].map((shard) => ({ topic, shard, value: String(sent) })));
    }
  })();
  const progresses = (from = sent) => eventually(() => Number(reader.records.at(-1).value) > from + 20);
  for (const [index, node] of cluster.nodes.entries()) {
    await progresses();
    await (index === 1 ? node.stop() : node.kill());
    await progresses();
    await node.start();
    await eventually(async () =>
      (await kafka.client.describeTopic(topic)).partitions.every((p) => p.inSyncReplicas === 3),
    );
  }
  sending = false;
  await load;

  await eventually(async () => (await kafka.client.groupLag(topic, topic)) === 0);
  expect(await metric('surehook_kafka_offset_resets_total', topic)).toBe(0);
  for (const { number } of partitions) {
    const values = reader.records
      .filter(({ partition }) => partition.number === number)
      .map(({ value }) => String(value));
    expect([...new Set(values)]).toEqual(numbers(sent));
  }
}, 600_000);
