import { type Cluster, noLeader, type PartitionLayout } from '../cluster/cluster';
import { Trouble } from '../trouble';
import type { Wakeup } from '../wakeup';
import type { RecordContent } from '../wire/write-batch';
import { partitionOf, partitionOfKey } from './partition-of';

export interface OutgoingRecord extends RecordContent {
  topic: string;
  /** Chooses the partition, by `partitionOf`. Without it the key does. */
  shard?: number;
}

export interface PartitionQueue<Item> {
  readonly number: number;
  /** None during an election, and after a failed write until the leader has been asked for again. */
  leader: string | undefined;
  records: Item[];
  writing: boolean;
  /** For one write. Lowered while a refused record is being singled out. */
  maxRecords: number;
}

const LAYOUT_MAX_AGE_MS = 60_000;

/** One topic's unwritten records, by partition, and the search for those partitions' leaders. */
export class TopicQueue<Item extends OutgoingRecord> {
  readonly trouble: Trouble;
  private partitions: PartitionQueue<Item>[] = [];
  /** Records that came before it was known how many partitions there are. */
  private unplaced: Item[] = [];
  /** The partitions whose last write failed, and why. */
  private readonly failures = new Map<PartitionQueue<Item>, unknown>();
  private layoutExpiresAt = 0;
  private locating = false;
  private closed = false;
  private turn = 0;

  constructor(
    private readonly topic: string,
    private readonly cluster: Cluster,
    private readonly changes: Wakeup,
  ) {
    this.trouble = new Trouble(`Writing to ${topic}`);
  }

  add(record: Item): void {
    (this.partitions.length > 0 ? this.queueFor(record).records : this.unplaced).push(record);
  }

  /** The partitions that can be written to now. Looks for the leaders of those that cannot. */
  ready(): PartitionQueue<Item>[] {
    const waiting = this.partitions.filter(({ records, writing }) => records.length > 0 && !writing);
    const isStale = waiting.length > 0 && performance.now() > this.layoutExpiresAt;
    if (!this.locating && (isStale || this.unplaced.length > 0 || waiting.some(({ leader }) => !leader))) {
      void this.locate();
    }
    return waiting.filter(({ leader }) => leader);
  }

  /** Ends a write that the leader has answered. `unwritten` goes first in the next. */
  finish(queue: PartitionQueue<Item>, unwritten: Item[] = []): void {
    this.turn++;
    this.putBack(queue, unwritten);
    if (queue.records.length === 0) queue.maxRecords = Infinity;
    this.failures.delete(queue);
    if (this.failures.size === 0) this.trouble.over();
  }

  retry(queue: PartitionQueue<Item>, unwritten: Item[], error: unknown): void {
    this.putBack(queue, unwritten);
    queue.leader = undefined;
    if (this.partitions[queue.number] === queue) this.failures.set(queue, error);
  }

  close(): void {
    this.closed = true;
  }

  private putBack(queue: PartitionQueue<Item>, records: Item[]): void {
    queue.writing = false;
    if (this.partitions[queue.number] !== queue) for (const record of records) this.add(record);
    else if (records.length > 0) queue.records = records.concat(queue.records);
  }

  private queueFor({ shard, key }: Item): PartitionQueue<Item> {
    const { partitions } = this;
    if (shard !== undefined) return partitions[partitionOf(shard, partitions.length)]!;
    if (key !== undefined) return partitions[partitionOfKey(key, partitions.length)]!;
    const led = partitions.filter(({ leader }) => leader);
    return led[this.turn % led.length] ?? partitions[0]!;
  }

  private async locate(): Promise<void> {
    this.locating = true;
    const [failure] = this.failures.values();
    if (failure) await this.pauseAfter(failure);
    try {
      this.adopt(await this.cluster.layout(this.topic));
      for (const queue of this.partitions) {
        if (queue.records.length > 0 && !queue.leader) this.failures.set(queue, noLeader(this.topic));
      }
    } catch (error) {
      await this.pauseAfter(error);
    }
    this.locating = false;
    this.changes.wake();
  }

  private adopt(layout: PartitionLayout[]): void {
    if (layout.length === 0) throw noLeader(this.topic);
    this.layoutExpiresAt = performance.now() + LAYOUT_MAX_AGE_MS;
    if (layout.length === this.partitions.length) {
      for (const { number, leader } of layout) this.partitions[number]!.leader = leader;
      return;
    }
    const records = [...this.partitions.flatMap((queue) => queue.records), ...this.unplaced];
    this.partitions = layout.map(({ number, leader }) => ({
      number,
      leader,
      records: [],
      writing: false,
      maxRecords: Infinity,
    }));
    this.unplaced = [];
    this.failures.clear();
    for (const record of records) this.add(record);
  }

  private async pauseAfter(error: unknown): Promise<void> {
    if (!this.closed) await this.changes.until(() => this.closed, this.trouble.failed(error));
  }
}
