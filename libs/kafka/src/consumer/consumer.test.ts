import { log, pause } from '#surehook/runtime';
import { eventually, sharedKafkaBrokers, uniqueName } from '#surehook/testing';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { randomBytes } from 'node:crypto';
import { gate, metric, numbers, Playground } from '../../test/playground';
import { Link } from '../cluster/link';
import { fetchRequest } from '../wire/fetch-request';

const brokers = sharedKafkaBrokers().split(',');
const kafka = new Playground({ brokers });
const kafkajs = new Kafka({ brokers, logLevel: logLevel.NOTHING });
log.level = 'silent';
afterAll(() => kafka.close());

describe('releasing', () => {
  it('commits nothing while the handler throws, and says so', async () => {
    const topic = await kafka.topic();
    await kafka.send(topic, ['a']);
    const failing = kafka.consume(topic, { handle: () => Promise.reject(new TypeError('a bug')) });
    await eventually(() => expect(failing.consumer.problem).toMatch('cannot be handled'));
    expect(failing.records.length).toBeGreaterThan(1);
    await failing.consumer.close();
    await kafka.consume(topic).gets(['a']);
    await kafka.commits(topic, 1);
  });

  it('commits the lowest unreleased offset, and counts the rest as lag', async () => {
    const topic = await kafka.topic();
    await kafka.send(topic, numbers(4));
    const reader = kafka.consume(topic, { release: 'manual' });
    await reader.gets(numbers(4));
    for (const index of [3, 0, 2]) reader.records[index].release();
    await kafka.commits(topic, 1);
    expect(await metric('surehook_kafka_consumer_lag', topic)).toBe(3);
    reader.records[1].release();
    await reader.consumer.close();
    expect(await kafka.client.groupLag(topic, topic)).toBe(0);
  });

  it('keeps its partitions while a handler outlasts the session', async () => {
    const topic = await kafka.topic();
    await kafka.send(topic, ['a']);
    const reader = kafka.consume(topic, { sessionTimeoutMs: 4000, handle: () => pause(5000) });
    await kafka.commits(topic, 1);
    expect(reader.values()).toEqual(['a']);
    expect(reader.records[0].partition.revoked.aborted).toBe(false);
  });
});

describe('back-pressure', () => {
  it('stops fetching behind a busy handler, and bounds each call', async () => {
    const topic = await kafka.topic();
    const values = numbers(12_000).map((number) => number.padEnd(1000));
    const [{ opened, open }, calls] = [gate(), []];
    const reader = kafka.consume(topic, { handle: (records) => (calls.push(records.length), opened) });
    await kafka.send(topic, values);
    await eventually(() => reader.partitions[0].waitingBytes >= 2 ** 21);
    expect(reader.partitions[0].position).toBeLessThan(5000);
    open();
    await eventually(() => reader.records.length === values.length);
    expect(reader.values()).toEqual(values);
    expect(Math.max(...calls)).toBe(250);
  });

  it('serves other partitions while one is paused, and resumes it without a fetch', async () => {
    const topic = await kafka.topic({ partitions: 2 });
    const reader = kafka.consume(topic);
    await reader.owns(2);
    const held = reader.partitions.find(({ number }) => number === 0);
    held.pause();
    await kafka.send(topic, ['held'], 0);
    await kafka.send(topic, ['free'], 1);
    await reader.gets(['free']);
    held.resume();
    await new Promise(setImmediate);
    expect(reader.values()).toEqual(['free', 'held']);
  });
});

describe('rebalancing', () => {
  it('keeps the partitions that stay, and hands over the rest from what was released', async () => {
    const topic = await kafka.topic({ partitions: 2 });
    const first = kafka.consume(topic, { release: 'manual' });
    for (const shard of [0, 1]) await kafka.send(topic, ['released', 'unreleased'], shard);
    await eventually(() => first.records.length === 4);
    for (const record of first.records) if (record.offset === 0) record.release();
    const before = first.partitions;

    const second = kafka.consume(topic, { release: 'manual' });
    await Promise.all([first.owns(1), second.gets(['unreleased'])]);
    const [kept] = first.partitions;
    expect(before.filter(({ revoked }) => !revoked.aborted).map((each) => each === kept)).toEqual([true]);

    await kafka.send(topic, ['later'], kept.number);
    await eventually(() => expect(first.values().slice(4)).toEqual(['later']));

    // A release from the first ownership must not move the second's offset.
    for (const record of first.records.filter(({ partition }) => partition !== kept)) record.release();
    await second.consumer.close();
    await eventually(() => expect(first.values().slice(5)).toEqual(['unreleased']));
    expect(before).not.toContain(first.records.at(-1).partition);
  });
});

describe('where it starts', () => {
  it('fixes "latest" at the first start, even with no record since', async () => {
    const topic = await kafka.topic();
    await kafka.send(topic, ['old']);
    const first = kafka.consume(topic, { start: 'latest' });
    await first.owns(1);
    await first.consumer.close();
    await kafka.send(topic, ['new']);
    await kafka.consume(topic, { start: 'latest' }).gets(['new']);
  });

  it('reads on from the oldest record when its offset is gone, and raises an alarm', async () => {
    const topic = await kafka.topic();
    const first = kafka.consume(topic, { start: 'latest' });
    await first.owns(1);
    await first.consumer.close();
    await kafka.send(topic, numbers(4));
    await kafka.client.deleteRecords(topic, new Map([[0, 2]]));
    await kafka.consume(topic, { start: 'latest' }).gets(['2', '3']);
    expect(await metric('surehook_kafka_offset_resets_total', topic)).toBe(1);
  });

  it('reads all of a topic that is made again with fewer partitions, and raises an alarm', async () => {
    const topic = await kafka.topic({ partitions: 3 });
    const reader = kafka.consume(topic, { start: 'latest' });
    await reader.owns(3);
    await kafka.send(topic, numbers(50));
    await kafka.commits(topic, 50);
    await kafka.makeAgain(topic, 2);
    await kafka.send(topic, numbers(200, 50), 2);
    await reader.gets(numbers(250));
    await kafka.commits(topic, 200);
    expect(reader.partitions.map(({ count }) => count)).toEqual([2, 2]);
    expect(reader.consumer.problem).toBeUndefined();
    expect(await metric('surehook_kafka_offset_resets_total', topic)).toBe(1);
  });

  it('reads again all but the skipped history when its offset lies past the end', async () => {
    const topic = await kafka.topic();
    await kafka.send(topic, ['history']);
    let known;
    const memory = { recall: async () => known, keep: async (_, kept) => (known = kept) };
    const first = kafka.consume(topic, { start: 'latest', memory });
    await first.owns(1);
    await first.consumer.close();
    await kafka.send(topic, ['new']);
    const admin = kafkajs.admin();
    await admin.connect();
    await admin.setOffsets({ groupId: topic, topic, partitions: [{ partition: 0, offset: '9' }] });
    await admin.disconnect();
    await kafka.consume(topic, { start: 'latest', memory }).gets(['new']);
  });

  it('names a missing topic, and reads all of it once it exists', async () => {
    const name = uniqueName();
    const reader = kafka.consume(name, { start: 'latest' });
    await eventually(() => expect(reader.consumer.problem).toBe(`Topic ${name} does not exist`));
    await kafka.send(await kafka.topic({ name }), ['a']);
    await reader.gets(['a']);
    expect(reader.consumer.problem).toBeUndefined();
  });
});

describe('what it reads', () => {
  // The broker compresses these itself, with the Java client's codecs.
  it.each(['gzip', 'snappy', 'lz4', 'zstd'])('reads %s', async (codec) => {
    const topic = await kafka.topic({ config: { 'compression.type': codec } });
    const values = numbers(300).map((number) => number.padEnd(1000, 'abc'));
    await kafka.send(topic, values);
    const link = new Link(brokers[0], {});
    const { partitions } = await link
      .send(fetchRequest([{ topic, number: 0, position: 0 }], 0))
      .finally(() => link.close());
    expect(['none', 'gzip', 'snappy', 'lz4', 'zstd'][partitions[0].batches.readInt16BE(21) & 7]).toBe(codec);
    await kafka.consume(topic).gets(values);
  });

  it('waits at a record in one partition alone', async () => {
    const topic = await kafka.topic({ partitions: 2 });
    await kafka.send(topic, ['a', 'later', 'b']);
    let upgraded = false;
    const reader = kafka.consume(topic, { waitsAt: ({ value }) => !upgraded && value.includes('later') && 'is new' });
    await kafka.commits(topic, 1);
    await kafka.send(topic, ['other'], 1);
    await reader.gets(['a', 'other']);
    expect(await metric('surehook_kafka_waiting_offset', topic)).toBe(1);
    upgraded = true;
    await reader.gets(['a', 'other', 'later', 'b']);
    expect(await metric('surehook_kafka_waiting_offset', topic)).toBeUndefined();
  });

  it('skips aborted transactions, and commits past their markers', async () => {
    const topic = await kafka.topic();
    const producer = kafkajs.producer({ transactionalId: topic, createPartitioner: Partitioners.DefaultPartitioner });
    await producer.connect();
    for (const [value, end] of [
      ['a', 'commit'],
      ['x', 'abort'],
      [null, 'commit'],
      ['y', 'abort'],
    ]) {
      const transaction = await producer.transaction();
      await transaction.send({ topic, messages: [{ key: 'k', value }] });
      await kafka.send(topic, ['plain']);
      await transaction[end]();
    }
    await producer.disconnect();
    const reader = kafka.consume(topic);
    await kafka.commits(topic, 12);
    expect(reader.values()).toEqual(['a', 'plain', 'plain', null, 'plain', 'plain']);
    expect(await kafka.stored(topic)).toHaveLength(6);
  });

  it('reads a record larger than a fetch from each partition', async () => {
    const topic = await kafka.topic({ partitions: 3, config: { 'max.message.bytes': 2 ** 22 } });
    const value = randomBytes(3 * 2 ** 20);
    await kafka.producer.send([0, 1, 2].map((shard) => ({ topic, shard, value })));
    const reader = kafka.consume(topic);
    await eventually(() =>
      expect(reader.records.map((record) => record.value.equals(value))).toEqual([true, true, true]),
    );
  });
});
