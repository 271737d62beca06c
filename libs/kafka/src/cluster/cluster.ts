import { errorOf, type Metadata, metadataRequest } from './kafkajs';
import { Link, type Security } from './link';

export interface ClusterAccess extends Security {
  brokers: readonly string[];
}

export interface PartitionLayout {
  number: number;
  /** The leader's address; none during an election. */
  leader: string | undefined;
  replicas: number;
  inSyncReplicas: number;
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
    const { brokers, topicMetadata } = await this.metadata([topic]);
    const { topicErrorCode, partitionMetadata } = topicMetadata[0]!;
    if (topicErrorCode !== 0) throw topicError(topic, topicErrorCode);
    const addresses = new Map(brokers.map((broker) => [broker.nodeId, addressOf(broker)]));
    return partitionMetadata
      .map(({ partitionId, leader, replicas, isr }) => ({
        number: partitionId,
        leader: addresses.get(leader),
        replicas: replicas.length,
        inSyncReplicas: isr.length,
      }))
      .sort((a, b) => a.number - b.number);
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

const NO_LEADER = 5;
const UNKNOWN_TOPIC = 3;

export function topicError(topic: string, code: number): Error {
  const error = errorOf(code);
  const message = code === UNKNOWN_TOPIC ? `Topic ${topic} does not exist` : `Topic ${topic}: ${error.message}`;
  return Object.assign(error, { message });
}

export function leaderOf(topic: string, partition: PartitionLayout | undefined): string {
  if (!partition?.leader) throw topicError(topic, NO_LEADER);
  return partition.leader;
}
