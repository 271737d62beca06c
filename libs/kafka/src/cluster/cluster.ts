import { type Metadata, metadataRequest } from '../wire/metadata-request';
import { errorOf } from './kafkajs';
import { Link, type Security } from './link';

export interface ClusterAccess extends Security {
  brokers: readonly string[];
}

export interface PartitionLayout {
  number: number;
  /** The leader's address; none during an election. */
  leader: string | undefined;
  /** Grows with each election, on brokers that tell it. */
  leaderEpoch?: number;
  replicas: number;
  inSyncReplicas: number;
}

export interface TopicLayout {
  /** `CLUSTER/TOPIC`, of the ids that Kafka gives the two. Older brokers give a topic none. */
  id: string | undefined;
  /** Indexed by number. */
  partitions: PartitionLayout[];
}

export const addressOf = ({ host, port }: { host: string; port: number }): string => `${host}:${port}`;

/** Links to a cluster's brokers, made when needed. A broker answers each link in order, so each loop has its own. */
export class Cluster {
  private readonly links = new Map<string, Link>();
  private discovered: string[] = [];
  private lastGood?: string;
  private closed = false;

  constructor(private readonly access: ClusterAccess) {}

  link(address: string): Link {
    if (this.closed) throw new Error('The Kafka client is closed');
    let link = this.links.get(address);
    if (!link || link.closed) this.links.set(address, (link = new Link(address, this.access)));
    return link;
  }

  /** Asks whichever broker answers. */
  async ask<Answer>(question: (link: Link) => Promise<Answer>): Promise<Answer> {
    const failures: unknown[] = [];
    const addresses = [...(this.lastGood ? [this.lastGood] : []), ...this.access.brokers, ...this.discovered];
    for (const address of new Set(addresses)) {
      try {
        const answer = await question(this.link(address));
        this.lastGood = address;
        return answer;
      } catch (error) {
        failures.push(error);
      }
    }
    throw failures[0];
  }

  async metadata(topics: string[]): Promise<Metadata> {
    const metadata = await this.ask((link) => link.send(metadataRequest(topics)));
    this.discovered = metadata.brokers.map(addressOf);
    return metadata;
  }

  /** A topic's partitions, indexed by number. */
  async layout(topic: string): Promise<PartitionLayout[]> {
    return (await this.topic(topic)).partitions;
  }

  async topic(topic: string): Promise<TopicLayout> {
    return layoutIn(await this.metadata([topic]), topic);
  }

  async coordinator(groupId: string): Promise<string> {
    const { coordinator } = await this.ask((link) =>
      link.call((broker) => broker.findGroupCoordinator({ groupId, coordinatorType: 0 })),
    );
    return addressOf(coordinator);
  }

  close(): void {
    this.closed = true;
    for (const link of this.links.values()) link.close();
  }
}

export function layoutIn({ clusterId, brokers, topicMetadata }: Metadata, topic: string): TopicLayout {
  const { topicErrorCode, topicId, partitionMetadata } = topicMetadata[0] ?? {
    topicErrorCode: UNKNOWN_TOPIC,
    partitionMetadata: [],
  };
  if (topicErrorCode !== 0) throw topicError(topic, topicErrorCode);
  const addresses = new Map(brokers.map((broker) => [broker.nodeId, addressOf(broker)]));
  const partitions = partitionMetadata
    .map(({ partitionId, leader, leaderEpoch, replicas, isr }) => ({
      number: partitionId,
      leader: addresses.get(leader),
      leaderEpoch,
      replicas: replicas.length,
      inSyncReplicas: isr.length,
    }))
    .sort((a, b) => a.number - b.number);
  return { id: topicId && `${clusterId}/${topicId}`, partitions };
}

const NO_LEADER = 5;
const UNKNOWN_TOPIC = 3;

export function topicError(topic: string, code: number): Error {
  const error = errorOf(code);
  const message = code === UNKNOWN_TOPIC ? `Topic ${topic} does not exist` : `Topic ${topic}: ${error.message}`;
  return Object.assign(error, { message });
}

export const noLeader = (topic: string): Error => topicError(topic, NO_LEADER);

export function leaderOf(topic: string, partition: PartitionLayout | undefined): string {
  if (!partition?.leader) throw noLeader(topic);
  return partition.leader;
}
