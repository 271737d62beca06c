import { eventually, sharedKafkaBrokers, uniqueName } from '#surehook/testing';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import RequestQueue from 'kafkajs/src/network/requestQueue';
import { numbers, Playground } from '../../test/playground';
import { Cluster } from '../cluster/cluster';

const brokers = sharedKafkaBrokers().split(',');
const kafka = new Playground({ brokers });
afterAll(() => kafka.close());

const valuesOf = async (topic) => (await kafka.stored(topic)).map(({ value }) => String(value));

it('keeps the order of 20,000 records, sent at once and one by one', async () => {
  const topic = await kafka.topic();
  const values = numbers(20_000).map((number) => number.padEnd(100));
  await Promise.all([
    kafka.send(topic, values.slice(0, 15_000)),
    ...values.slice(15_000).map((value) => kafka.send(topic, [value])),
  ]);
  expect(await valuesOf(topic)).toEqual(values);
});

it('places a record by its shard', async () => {
  const topic = await kafka.topic({ partitions: 3 });
  await kafka.producer.send([4, 7, 9].map((shard) => ({ topic, shard, key: 'ignored', value: '' })));
  expect(Object.fromEntries(await kafka.client.endOffsets(topic))).toEqual({ 0: 1, 1: 2, 2: 0 });
});

it('stamps records with the time, by which their offsets can be found', async () => {
  const topic = await kafka.topic({ partitions: 2 });
  await kafka.send(topic, ['a', 'b']);
  const [{ timestamp }] = await kafka.stored(topic);
  expect(Object.fromEntries(await kafka.client.offsetsAt(topic, timestamp))).toEqual({ 0: 0, 1: 0 });
  expect(Object.fromEntries(await kafka.client.offsetsAt(topic, Date.now() + 1))).toEqual({ 0: 2, 1: 0 });
});

it('places a key where other clients do', async () => {
  const [ours, theirs] = [await kafka.topic({ partitions: 5 }), await kafka.topic({ partitions: 5 })];
  const messages = numbers(50).map((number) => ({ key: `tenant-${number}`, value: number }));
  const producer = new Kafka({ brokers, logLevel: logLevel.NOTHING }).producer({
    createPartitioner: Partitioners.DefaultPartitioner,
  });
  await producer.connect();
  await producer.send({ topic: theirs, messages }).finally(() => producer.disconnect());
  await kafka.producer.send(messages.map((message) => ({ ...message, topic: ours })));
  expect(await kafka.client.endOffsets(ours)).toEqual(await kafka.client.endOffsets(theirs));
});

it('fails only the send whose record is refused', async () => {
  const topic = await kafka.topic({ config: { 'max.message.bytes': 1000 } });
  const sends = await Promise.allSettled(['a', 'x'.repeat(2000), 'b'].map((value) => kafka.send(topic, [value])));
  expect(sends.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await valuesOf(topic)).toEqual(['a', 'b']);
});

it('resolves only when every topic has its records, and repeats none that was written', async () => {
  const [present, absent] = [await kafka.topic(), uniqueName()];
  const done = jest.fn();
  const sent = kafka.client
    .producer()
    .send([present, absent].map((topic) => ({ topic, value: 'a' })))
    .then(done);
  await eventually(async () => expect(await valuesOf(present)).toEqual(['a']));
  expect(done).not.toHaveBeenCalled();
  await kafka.topic({ name: absent });
  await sent;
  expect([await valuesOf(present), await valuesOf(absent)]).toEqual([['a'], ['a']]);
});

it('writes to the other partitions while one has no leader, and keeps the order of that one', async () => {
  const topic = await kafka.topic({ partitions: 2 });
  const { layout } = Cluster.prototype;
  const election = jest.spyOn(Cluster.prototype, 'layout').mockImplementation(async function (name) {
    return (await layout.call(this, name)).map((each) => (each.number === 0 ? { ...each, leader: undefined } : each));
  });
  const done = jest.fn();
  const held = Promise.all(['a', 'b'].map((value) => kafka.send(topic, [value], 0).then(done)));
  try {
    for (const value of ['c', 'd']) await kafka.send(topic, [value], 1);
    await kafka.producer.send([{ topic, value: 'anywhere' }]);
    expect(done).not.toHaveBeenCalled();
  } finally {
    election.mockRestore();
  }
  await held;
  expect((await valuesOf(topic)).join()).toMatch(/^(a,b,c,d,anywhere|c,d,anywhere,a,b)$/);
});

it('writes what lingers when it closes, and rejects what it cannot write', async () => {
  const topic = await kafka.topic();
  const [lingering, stuck] = [kafka.client.producer({ lingerMs: 600_000 }), kafka.client.producer()];
  const sends = Promise.allSettled([
    lingering.send([{ topic, value: 'a' }]),
    stuck.send([{ topic: uniqueName(), value: 'b' }]),
  ]);
  await Promise.all([lingering.close(), stuck.close()]);
  expect((await sends).map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  await expect(lingering.send([{ topic, value: 'c' }])).rejects.toThrow('closed');
});

it('leaves no timer running on an idle connection', () => {
  const queue = new RequestQueue({});
  queue.checkPendingRequests();
  const timer = queue.throttleCheckTimeoutId;
  queue.destroy();
  expect(timer).toBeNull();
});
