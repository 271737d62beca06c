import { Cluster, type ClusterAccess, leaderOf, topicError, type TopicLayout } from '../cluster/cluster';
import { errorType } from '../cluster/kafkajs';
import { Link } from '../cluster/link';
import { groupBy } from '../group-by';
import { Trouble } from '../trouble';
import { Wakeup } from '../wakeup';
import { type FetchedPartition, fetchRequest, OFFSET_OUT_OF_RANGE } from '../wire/fetch-request';
import { readBatches } from '../wire/read-batches';
import { type Holdings, rotated } from './holdings';
import type { Partition } from './partition';
import { Rewinder } from './rewind';
import type { Subscription } from './subscription';

const LONG_POLL_MS = 5000;
/** While a partition is left out of the fetch, so that it is soon back in once resumed. */
const SHORT_POLL_MS = 100;
const RELAXED_INTERVAL_MS = 200;
const MAX_WAITING_BYTES = 2 * 2 ** 20;
/** A paused partition is still fetched up to here, which keeps the poll long and makes `resume` immediate. */
const MAX_PAUSED_BYTES = 2 ** 18;

/** What the fetcher needs of its consumer. */
export interface FetcherOwner {
  skippedBefore(topic: string): number;
  /** The topic is not the one that its partitions were assigned of. They must be revoked. */
  topicGone(topic: string): void;
}

/** Keeps the owned partitions supplied: one polling loop for each leader, and one that finds the leaders. */
export class Fetcher {
  readonly trouble: Trouble;
  /** Why a partition cannot be read, while one cannot. */
  private problem?: unknown;
  private readonly cluster: Cluster;
  private readonly rewinder: Rewinder;
  private readonly polls = new Map<string, Link>();
  private readonly leaderless = new Wakeup();
  private readonly failing = new Set<Partition>();
  private turn = 0;
  private stopped = false;

  constructor(
    private readonly access: ClusterAccess,
    private readonly subscription: Subscription,
    private readonly holdings: Holdings,
    private readonly owner: FetcherOwner,
  ) {
    this.cluster = new Cluster(access);
    this.rewinder = new Rewinder(this.cluster, subscription, owner.skippedBefore);
    this.trouble = new Trouble(`Reading ${subscription.topics.join(', ')}`);
  }

  async run(): Promise<void> {
    while (!this.stopped) {
      const lost = this.holdings.partitions.filter((partition) => !partition.leader);
      if (lost.length === 0) {
        await this.leaderless.wait();
        continue;
      }
      for (const [topic, partitions] of groupBy(lost, ({ topic }) => topic)) await this.locate(topic, partitions);
      if (this.problem) await this.leaderless.until(() => this.stopped, this.trouble.failed(this.problem));
    }
  }

  assigned(): void {
    this.recovered([...this.failing].filter(({ revoked }) => revoked.aborted));
    this.leaderless.wake();
  }

  stop(): void {
    this.stopped = true;
    this.cluster.close();
    for (const link of this.polls.values()) link.close();
    this.polls.clear();
    this.leaderless.wake();
    this.holdings.changes.wake();
  }

  private async locate(topic: string, partitions: Partition[]): Promise<void> {
    try {
      const layout = await this.cluster.topic(topic);
      if (partitions.some((partition) => !partition.revoked.aborted && !partition.isOf(layout))) {
        return this.owner.topicGone(topic);
      }
      await Promise.all(partitions.map((partition) => this.follow(partition, layout)));
      for (const leader of new Set(partitions.map(({ leader }) => leader))) if (leader) void this.poll(leader);
    } catch (error) {
      // Without ids, this is the only moment at which a topic can be told from its successor.
      const isDeleted = errorType(error) === 'UNKNOWN_TOPIC_OR_PARTITION';
      if (isDeleted && partitions.some(({ topicId }) => !topicId)) this.owner.topicGone(topic);
      this.failed(partitions, error);
    }
  }

  private async follow(partition: Partition, layout: TopicLayout): Promise<void> {
    try {
      const leader = leaderOf(partition.topic, layout.partitions[partition.number]);
      partition.leaderEpoch = layout.partitions[partition.number]!.leaderEpoch;
      await this.rewinder.check(partition, leader);
      partition.leader = leader;
    } catch (error) {
      this.failed([partition], error);
    }
  }

  /** Replaces the leader's loop, since a long poll cannot be told of another partition. */
  private async poll(leader: string): Promise<void> {
    if (this.stopped) return;
    this.polls.get(leader)?.close();
    const link = new Link(leader, this.access);
    this.polls.set(leader, link);
    const replaced = (): boolean => this.polls.get(leader) !== link;
    const led = (): Partition[] => this.holdings.partitions.filter((partition) => partition.leader === leader);
    try {
      for (let turn = this.turn++; !replaced(); turn++) {
        const owned = rotated(led(), turn);
        const wanted = owned.filter(({ paused, waitingBytes }) => !paused || waitingBytes < MAX_PAUSED_BYTES);
        if (wanted.length === 0 || this.isFull()) {
          await this.holdings.changes.wait();
          continue;
        }
        const asked = wanted.filter(({ undecoded }) => !undecoded);
        // A partition that has failed is proved well by an answer, so that answer must not wait. Nor must decoding.
        const hurried = asked.length < wanted.length || asked.some((partition) => this.failing.has(partition));
        const waitMs = hurried ? 0 : wanted.length < owned.length ? SHORT_POLL_MS : LONG_POLL_MS;
        const answers = asked.length > 0 ? (await link.send(fetchRequest(asked, waitMs))).partitions : [];
        for (const fetched of answers) {
          const partition = asked.find(({ topic, number }) => number === fetched.number && topic === fetched.topic);
          if (partition && !replaced()) this.accept(partition, fetched);
        }
        for (const partition of wanted) if (partition.undecoded && !this.isFull()) await this.decode(partition);
        if (this.failing.size > 0 && !replaced()) {
          this.recovered(wanted.filter((partition) => partition.leader === leader));
        }
        this.holdings.changes.wake();
        if (this.subscription.pace === 'relaxed' && wanted.every(({ position, end }) => position >= end)) {
          await this.leaderless.until(replaced, RELAXED_INTERVAL_MS);
        }
      }
    } catch (error) {
      if (!replaced()) this.failed(led(), error);
    } finally {
      link.close();
    }
  }

  private accept(partition: Partition, { errorCode, batches, aborted, end }: FetchedPartition): void {
    if (errorCode !== 0) {
      partition.outOfRange = errorCode === OFFSET_OUT_OF_RANGE;
      return this.failed([partition], topicError(partition.topic, errorCode));
    }
    partition.end = end;
    if (batches.length > 0) partition.undecoded = readBatches(batches, partition.position, aborted);
  }

  /** Decodes one portion. The rest of a huge batch waits until there is room again. */
  private async decode(partition: Partition): Promise<void> {
    const { undecoded } = partition;
    try {
      const { value: portion, done } = await undecoded!.next();
      if (partition.undecoded !== undecoded) return;
      if (done) partition.undecoded = undefined;
      partition.append(portion, this.subscription.waitsAt);
    } catch (cause) {
      partition.unreadableAt = partition.position;
      const message = `Partition ${partition.number} of ${partition.topic} waits: ${(cause as Error).message}`;
      this.failed([partition], new Error(message));
    }
  }

  private isFull(): boolean {
    let bytes = 0;
    for (const { paused, waitingBytes } of this.holdings.partitions) if (!paused) bytes += waitingBytes;
    return bytes >= MAX_WAITING_BYTES;
  }

  private failed(partitions: Partition[], error: unknown): void {
    for (const partition of partitions.filter(({ revoked }) => !revoked.aborted)) {
      partition.leader = partition.undecoded = undefined;
      this.failing.add(partition);
      this.problem = error;
    }
    this.leaderless.wake();
  }

  private recovered(partitions: Partition[]): void {
    for (const partition of partitions) this.failing.delete(partition);
    if (this.failing.size > 0) return;
    this.problem = undefined;
    this.trouble.over();
  }
}
