import { eventually, uniqueName } from '#surehook/testing';
import { register } from 'prom-client';
import { Consumer } from '../src/consumer/consumer';
import { KafkaClient } from '../src/kafka-client';

/** Topics and consumers on one cluster, all removed by `close`. */
export class Playground {
  readonly client;
  readonly producer;
  private readonly topics = [];
  private readonly consumers = [];

  constructor(readonly access) {
    this.client = new KafkaClient(access);
    this.producer = this.client.producer();
  }

  async topic({ name = uniqueName(), partitions = 1, config = {} } = {}) {
    await this.client.ensureTopics([{ name, partitions, config }]);
    this.topics.push(name);
    return name;
  }

  async makeAgain(name, partitions = 1) {
    await this.client.deleteTopics([name]);
    await eventually(async () => !(await this.client.describeCluster()).topics.includes(name));
    await this.client.ensureTopics([{ name, partitions }]);
  }

  send(topic, values, shard = 0) {
    return this.producer.send(values.map((value) => ({ topic, shard, value: String(value) })));
  }

  /** A member of the group that is named after the topic. */
  consume(topic, { handle = async () => {}, sessionTimeoutMs = 10_000, ...options } = {}) {
    const reader = {
      records: [],
      partitions: [],
      values: () => reader.records.map(({ value }) => value && String(value)),
      gets: (values) => eventually(() => expect(reader.values()).toEqual(values)),
      owns: (count) => eventually(() => expect(reader.partitions).toHaveLength(count)),
    };
    const subscription = { group: topic, topics: [topic], onAssigned: (all) => (reader.partitions = all), ...options };
    const consumer = new Consumer({ ...this.access, sessionTimeoutMs }, topic, subscription, (records) => {
      reader.records.push(...records);
      return handle(records);
    });
    this.consumers.push(consumer);
    return Object.assign(reader, { consumer });
  }

  commits(topic, offset, partition = 0) {
    return eventually(async () => expect((await this.client.groupOffsets(topic, topic)).get(partition)).toBe(offset));
  }

  async stored(topic) {
    const records = [];
    for await (const batch of this.client.readAll(topic)) records.push(...batch);
    return records;
  }

  async close() {
    await Promise.all(this.consumers.map((consumer) => consumer.close()));
    await this.client.deleteTopics(this.topics).finally(() => this.client.close());
  }
}

export async function metric(name, topic) {
  const { values } = await register.getSingleMetric(name).get();
  return values.find(({ labels }) => labels.topic === topic)?.value;
}

export const numbers = (count, from = 0) => Array.from({ length: count }, (_, index) => String(from + index));

/** A promise for a handler to wait on, and the function that lets it go. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { opened, open };
}
