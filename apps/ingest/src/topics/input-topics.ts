import { ingestGroup, Kafka } from '#surehook/topics';
import { type ConsumedRecord, KafkaClient, type OwnedPartition, type Subscription } from '#surehook/kafka';
import { Database } from '#surehook/postgres';
import { loadSources, sourceName, type TopicSource } from '#surehook/sources';
import { Lifecycle, OperatorError, Settings } from '#surehook/runtime';
import { Injectable } from '@nestjs/common';
import { Registry } from '../registry/registry';
import { knownTopics } from './known-topics';

/** Surehook's own `events` topic and the users' topics, with how each is read. Every map is by the source's name. */
@Injectable()
export class InputTopics {
  readonly sources = new Map<string, TopicSource>();
  /** A group for each topic, so that a missing or busy one holds up no other. */
  readonly subscriptions = new Map<string, Subscription>();
  readonly registries = new Map<string, Registry>();
  /** For asking about the topics that are on another cluster. */
  readonly clusters = new Map<string, KafkaClient>();
  private readonly names = new WeakMap<OwnedPartition, string>();

  constructor(kafka: Kafka, settings: Settings, lifecycle: Lifecycle) {
    const { events, all } = kafka.topics;
    this.sources.set(events, { topic: events, start: 'earliest', format: 'surehook' });
    // Optional, because publishing over HTTP works while Kafka is down.
    this.subscriptions.set(events, { group: ingestGroup(), topics: [events], optional: 'in outages' });
    for (const source of loadSources(settings).topics) {
      const own = [sourceName(source), ...(source.kafka ? [] : [source.topic])].find((name) => all.includes(name));
      const cure = source.kafka ? ': give the source another `name`' : '';
      if (own) throw new OperatorError(`SUREHOOK_SOURCES lists ${own}, which is Surehook's own topic${cure}`);
      this.add(source);
    }
    lifecycle.on('flush', async () => {
      await Promise.all([...this.clusters.values()].map((cluster) => cluster.close()));
    });
  }

  /** The name of the source that a record was read for. Its topic does not tell, since two clusters may have it. */
  nameOf({ partition, topic }: ConsumedRecord): string {
    return this.names.get(partition) ?? topic;
  }

  private add(source: TopicSource): void {
    const { topic, start, kafka: cluster, schema_registry } = source;
    const name = sourceName(source);
    const onAssigned = (partitions: OwnedPartition[]): void => partitions.forEach((each) => this.names.set(each, name));
    this.sources.set(name, source);
    this.subscriptions.set(name, {
      group: ingestGroup(name),
      topics: [topic],
      start,
      cluster,
      optional: true,
      isExcused: () => this.registries.get(name)?.problem !== undefined,
      onAssigned,
    });
    if (cluster) this.clusters.set(name, new KafkaClient(cluster));
    if (schema_registry) this.registries.set(name, new Registry(schema_registry));
  }
}

export const InputSubscriptions = {
  provide: Symbol('InputSubscriptions'),
  useFactory: (topics: InputTopics, kafka: Kafka, database: Database): Subscription[] =>
    [...topics.subscriptions.values()].map((each) => ({
      ...each,
      memory: knownTopics(database, kafka.group(each.group)),
    })),
  inject: [InputTopics, Kafka, Database],
};
