import { log } from '#surehook/runtime';
import { Cluster, type ClusterAccess, leaderOf, topicError } from '../cluster/cluster';
import { Link } from '../cluster/link';
import { edgeOffsets } from '../cluster/offsets';
import { groupBy } from '../group-by';
import { Trouble } from '../trouble';
import { Wakeup } from '../wakeup';
import { type FetchedPartition, fetchRequest } from '../wire/fetch-request';
import { readBatches } from '../wire/read-batches';
import { type Holdings, rotated } from './holdings';
import { offsetResets } from './metrics';
import type { Partition } from './partition';
import type { Subscription } from './subscription';

const LONG_POLL_MS = 5000;
/** While a partition is left out of the fetch, so that it is soon back in once resumed. */
const SHORT_POLL_MS = 100;
const RELAXED_INTERVAL_MS = 200;
const MAX_WAITING_BYTES = 2 * 2 ** 20;
/** A paused partition is still fetched up to here, which keeps the poll long and makes `resume` immediate. */
const MAX_PAUSED_BYTES = 2 ** 18;
const OFFSET_OUT_OF_RANGE = 1;

/** Keeps the owned partitions supplied: one polling loop for each leader, and one that finds the leaders. */
export class Fetcher {
  readonly trouble: Trouble;
  /** Why a partition cannot be read, while one cannot. */
  private problem?: unknown;
  private readonly cluster: Cluster;
  private readonly polls = new Map<string, Link>();
  private readonly leaderless = new Wakeup();
  private readonly failing = new Set<Partition>();
  private stopped = false;

  constructor(
    private readonly access: ClusterAccess,
    private readonly subscription: Subscription,
    private readonly holdings: Holdings,
  ) {
    this.cluster = new Cluster(access);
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
      const layout = await this.cluster.layout(topic);
      for (const partition of partitions) partition.leader = layout[partition.number]?.leader;
      for (const leader of new Set(partitions.map(({ leader }) => leader))) if (leader) void this.poll(leader);
      for (const { number } of partitions) leaderOf(topic, layout[number]);
    } catch (error) {
      this.failed(
        partitions.filter(({ leader }) => !leader),
        error,
      );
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
      for (let turn = 0; !replaced(); turn++) {
        const owned = led();
        const wanted = owned.filter(({ paused, waitingBytes }) => !paused || waitingBytes < MAX_PAUSED_BYTES);
        if (wanted.length === 0 || this.isFull()) {
          await this.holdings.changes.wait();
          continue;
        }
        // A partition that has failed is proved well by an answer, so that answer must not wait.
        const waitMs = wanted.some((partition) => this.failing.has(partition))
          ? 0
          : wanted.length < owned.length
            ? SHORT_POLL_MS
            : LONG_POLL_MS;
        const { partitions } = await link.send(fetchRequest(rotated(wanted, turn), waitMs));
        for (const fetched of partitions) {
          const partition = wanted.find(({ topic, number }) => number === fetched.number && topic === fetched.topic)!;
          if (fetched.errorCode === 0 && fetched.batches.length === 0) partition.end = fetched.end;
          else await this.accept(partition, fetched, replaced);
        }
        if (this.failing.size > 0) this.recovered(wanted.filter((partition) => partition.leader === leader));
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

  private async accept(partition: Partition, fetched: FetchedPartition, replaced: () => boolean): Promise<void> {
    try {
      if (fetched.errorCode === OFFSET_OUT_OF_RANGE) return await this.rewind(partition);
      if (fetched.errorCode !== 0) throw topicError(partition.topic, fetched.errorCode);
      const decoded = await readBatches(fetched.batches, partition.position, fetched.aborted);
      if (replaced() || partition.revoked.aborted) return;
      partition.append(decoded);
      partition.end = fetched.end;
    } catch (error) {
      this.failed([partition], error);
    }
  }

  /** To the start, whatever the subscription's `start`: the end would skip records that are still there. */
  private async rewind(partition: Partition): Promise<void> {
    const { topic, number, position } = partition;
    const start = (await edgeOffsets(this.cluster, topic, 'earliest')).get(number)!;
    offsetResets.inc({ group: this.subscription.group, topic });
    log.error(
      { group: this.subscription.group, topic, partition: number, offset: position, start },
      'Kafka no longer has the records at this offset; reading on from the oldest that it has',
    );
    partition.position = start;
  }

  private isFull(): boolean {
    let bytes = 0;
    for (const { paused, waitingBytes } of this.holdings.partitions) if (!paused) bytes += waitingBytes;
    return bytes >= MAX_WAITING_BYTES;
  }

  private failed(partitions: Partition[], error: unknown): void {
    for (const partition of partitions.filter(({ revoked }) => !revoked.aborted)) {
      partition.leader = undefined;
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
