import { pause } from '#surehook/runtime';
import { addressOf, Cluster, type ClusterAccess, leaderOf, type PartitionLayout } from './cluster/cluster';
import { type BrokerApi, errorType } from './cluster/kafkajs';
import { committedOffsets, edgeOffsets, type Offsets, offsetsSince } from './cluster/offsets';
import { mayReadGroup, mayReadTopic } from './cluster/read-grants';
import { Producer } from './producer/producer';
import { type PlacedRecord, readAll } from './read-all';
import type { Metadata } from './wire/metadata-request';

export interface ClusterDescription {
  id: string;
  brokers: string[];
  /** All that this user may see. */
  topics: string[];
}

export interface TopicDescription {
  partitions: PartitionLayout[];
  /** The values in force, such as `retention.ms` and `min.insync.replicas`. */
  config: Record<string, string>;
}

export interface TopicPlan {
  name: string;
  partitions: number;
  config?: Record<string, string | number>;
}

/** The cluster answered, and its ACLs or its policy forbid the topic. */
export class CreationRefused extends Error {}

export const FULL_REPLICAS = 3;

/** A write needs all replicas but one, so that a broker can be down. */
export const durabilityFor = (replicas: number): TopicPlan['config'] => ({
  'min.insync.replicas': Math.max(1, replicas - 1),
});

const ADMIN_TIMEOUT_MS = 20_000;
const TOPIC_RESOURCE = 2;

/** Any cluster, by full topic and group names. It connects when first used, and its questions fail rather than wait. */
export class KafkaClient {
  private readonly cluster: Cluster;
  private readonly producers: Producer[] = [];

  constructor(private readonly access: ClusterAccess) {
    this.cluster = new Cluster(access);
  }

  producer({ lingerMs = 0 } = {}): Producer {
    const producer = new Producer(new Cluster(this.access), lingerMs);
    this.producers.push(producer);
    return producer;
  }

  /** Why a producer's records are not being written, once that has lasted. */
  get writeProblem(): string | undefined {
    return this.producers.map(({ problem }) => problem).find(Boolean);
  }

  /** The Read grants that a consumer would lack, as one sentence with its cure. */
  async readFault(groupId: string, topic: string): Promise<string | undefined> {
    const lacking = [
      ...((await mayReadTopic(this.cluster, topic)) ? [] : [`the topic ${topic}`]),
      ...((await mayReadGroup(this.cluster, groupId)) ? [] : [`the group ${groupId}`]),
    ];
    return lacking.length > 0 ? `Not authorized: grant this user Read on ${lacking.join(' and ')}` : undefined;
  }

  readAll(topic: string): AsyncIterable<PlacedRecord[]> {
    return readAll(this.access, topic);
  }

  async partitionCount(topic: string): Promise<number> {
    return (await this.cluster.layout(topic)).length;
  }

  startOffsets(topic: string): Promise<Offsets> {
    return edgeOffsets(this.cluster, topic, 'earliest');
  }

  endOffsets(topic: string): Promise<Offsets> {
    return edgeOffsets(this.cluster, topic, 'latest');
  }

  /** Each partition's first offset at or after a time, or its end if it has none. */
  async offsetsAt(topic: string, timeMs: number): Promise<Offsets> {
    return new Map([
      ...(await this.endOffsets(topic)),
      ...(await offsetsSince(this.cluster, topic, Math.max(0, Math.floor(timeMs)))),
    ]);
  }

  /** Leaves out the partitions for which the group has committed nothing. */
  groupOffsets(groupId: string, topic: string): Promise<Offsets> {
    return committedOffsets(this.cluster, groupId, topic);
  }

  /** How many offsets lie between what the group has committed and the topic's end. */
  async groupLag(groupId: string, topic: string): Promise<number> {
    const done = new Map([...(await this.startOffsets(topic)), ...(await this.groupOffsets(groupId, topic))]);
    return [...(await this.endOffsets(topic))].reduce((lag, [number, end]) => lag + end - done.get(number)!, 0);
  }

  async describeCluster(): Promise<ClusterDescription> {
    const { clusterId, brokers, topicMetadata } = await this.cluster.metadata([]);
    return { id: clusterId, brokers: brokers.map(addressOf), topics: topicMetadata.map(({ topic }) => topic) };
  }

  async describeTopic(topic: string): Promise<TopicDescription> {
    const partitions = await this.cluster.layout(topic);
    const { resources } = await this.cluster.ask((link) =>
      link.call((broker) => broker.describeConfigs({ resources: [{ type: TOPIC_RESOURCE, name: topic }] })),
    );
    const config = Object.fromEntries(resources[0]!.configEntries.map((each) => [each.configName, each.configValue]));
    return { partitions, config };
  }

  /** Creates those that are missing, and waits until all can be used. Safe to repeat and to race. */
  async ensureTopics(plans: readonly TopicPlan[]): Promise<void> {
    const { brokers, topicMetadata } = await this.awaitBrokers();
    const existing = topicMetadata.map(({ topic }) => topic);
    const replicationFactor = Math.min(FULL_REPLICAS, brokers.length);
    const missing = plans.filter(({ name }) => !existing.includes(name));
    if (missing.length === 0) return;
    const topics = missing.map(({ name, partitions, config }) => ({
      topic: name,
      numPartitions: partitions,
      replicationFactor,
      configEntries: Object.entries({ ...durabilityFor(replicationFactor), ...config }).map(([name, value]) => ({
        name,
        value: String(value),
      })),
    }));
    await this.askController((broker) => broker.createTopics({ topics, timeout: ADMIN_TIMEOUT_MS })).catch(
      (error: Error & { errors?: (Error & { topic: string })[] }) => {
        if (!error.errors) throw error;
        const refusal = error.errors.find((each) => errorType(each) !== 'TOPIC_ALREADY_EXISTS');
        if (refusal) throw new CreationRefused(`Cannot create topic ${refusal.topic}: ${refusal.message}`);
      },
    );
    for (const { name } of missing) await this.awaitLeaders(name);
  }

  async deleteTopics(topics: readonly string[]): Promise<void> {
    if (topics.length === 0) return;
    await this.askController((broker) => broker.deleteTopics({ topics: [...topics], timeout: ADMIN_TIMEOUT_MS }));
  }

  /** Deletes the records below each offset; by default all of them. */
  async deleteRecords(topic: string, before?: Offsets): Promise<void> {
    const layout = await this.cluster.layout(topic);
    for (const [partition, offset] of before ?? (await this.endOffsets(topic))) {
      await this.cluster
        .link(leaderOf(topic, layout[partition]))
        .call((broker) => broker.deleteRecords({ topics: [{ topic, partitions: [{ partition, offset }] }] }));
    }
  }

  /** Makes another replica the preferred leader of each partition, to which the cluster's next check then moves it. */
  async preferOtherLeaders(topic: string): Promise<void> {
    const { topicMetadata } = await this.cluster.metadata([topic]);
    const partitionAssignment = topicMetadata[0]!.partitionMetadata.map(({ partitionId, leader, replicas }) => ({
      partition: partitionId,
      replicas: replicas.toSorted((a, b) => Number(a === leader) - Number(b === leader)),
    }));
    await this.askController((broker) =>
      broker.alterPartitionReassignments({ topics: [{ topic, partitionAssignment }], timeout: ADMIN_TIMEOUT_MS }),
    );
  }

  async closeProducers(): Promise<void> {
    await Promise.all(this.producers.map((producer) => producer.close()));
  }

  async close(): Promise<void> {
    await this.closeProducers();
    this.cluster.close();
  }

  private async askController(request: (broker: BrokerApi) => Promise<unknown>): Promise<void> {
    const { brokers, controllerId } = await this.awaitBrokers();
    const controller = brokers.find(({ nodeId }) => nodeId === controllerId) ?? brokers[0]!;
    await this.cluster.link(addressOf(controller)).call(request);
  }

  /** A lone broker that has missed its heartbeats answers again before it is listed again. */
  private async awaitBrokers(): Promise<Metadata> {
    for (const deadline = Date.now() + ADMIN_TIMEOUT_MS; Date.now() < deadline; await pause(50)) {
      const metadata = await this.cluster.metadata([]);
      if (metadata.brokers.length > 0) return metadata;
    }
    throw new Error('Kafka answers, but lists no broker that is up');
  }

  /** Under KRaft, brokers learn of a topic a moment after it is created. */
  private async awaitLeaders(topic: string): Promise<void> {
    for (const deadline = Date.now() + ADMIN_TIMEOUT_MS; ; await pause(50)) {
      try {
        return void (await this.endOffsets(topic));
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }
}
