import { type Cluster, leaderOf, type PartitionLayout, topicError } from '../cluster/cluster';
import { groupBy } from '../group-by';
import { type PartitionWrite, produceRequest } from '../wire/produce-request';
import type { RecordContent } from '../wire/write-batch';
import { partitionOf, partitionOfKey } from './partition-of';

export interface OutgoingRecord extends RecordContent {
  topic: string;
  /** Chooses the partition, by `partitionOf`. Without it the key does. */
  shard?: number;
}

/** Records that one partition did not take. */
export interface Unwritten<Item> {
  records: Item[];
  error: unknown;
  /** Sending the same batch again cannot help. */
  refused: boolean;
}

// MESSAGE_TOO_LARGE, INVALID_TOPIC, RECORD_LIST_TOO_LARGE, INVALID_RECORD. A missing topic or grant can be mended.
const REFUSALS = new Set([10, 17, 18, 87]);
const LAYOUT_MAX_AGE_MS = 60_000;

/** Makes one try at writing records to their partitions' leaders. */
export class RecordWriter {
  private readonly layouts = new Map<string, PartitionLayout[]>();
  private layoutsExpireAt = 0;
  private turn = 0;

  constructor(private readonly cluster: Cluster) {}

  async write<Item extends OutgoingRecord>(records: readonly Item[]): Promise<Unwritten<Item>[]> {
    if (Date.now() > this.layoutsExpireAt) {
      this.layouts.clear();
      this.layoutsExpireAt = Date.now() + LAYOUT_MAX_AGE_MS;
    }
    this.turn++;
    const unwritten: Unwritten<Item>[] = [];
    const writes: (PartitionWrite & { records: Item[]; leader: string })[] = [];
    for (const [topic, ofTopic] of groupBy(records, (record) => record.topic)) {
      try {
        const layout = this.layouts.get(topic) ?? (await this.cluster.layout(topic));
        this.layouts.set(topic, layout);
        const placed = [...groupBy(ofTopic, (record) => this.place(record, layout.length))].map(
          ([partition, records]) => ({ topic, partition, records, leader: leaderOf(topic, layout[partition]) }),
        );
        writes.push(...placed);
      } catch (error) {
        unwritten.push({ records: ofTopic, error, refused: false });
      }
    }
    const byLeader = [...groupBy(writes, (write) => write.leader)];
    unwritten.push(...(await Promise.all(byLeader.map(([leader, led]) => this.produce(leader, led)))).flat());
    if (unwritten.length > 0) this.layouts.clear();
    return unwritten;
  }

  private place({ shard, key }: OutgoingRecord, count: number): number {
    if (shard !== undefined) return partitionOf(shard, count);
    return key === undefined ? this.turn % count : partitionOfKey(key, count);
  }

  private async produce<Item>(
    leader: string,
    writes: (PartitionWrite & { records: Item[] })[],
  ): Promise<Unwritten<Item>[]> {
    try {
      const { partitions } = await this.cluster.link(leader).send(produceRequest(writes));
      // A partition counts as written only when the answer says so.
      return writes.flatMap(({ topic, partition, records }) => {
        const code = partitions.find((each) => each.partition === partition && each.topic === topic)?.errorCode ?? -1;
        return code === 0 ? [] : [{ records, error: topicError(topic, code), refused: REFUSALS.has(code) }];
      });
    } catch (error) {
      return writes.map(({ records }) => ({ records, error, refused: false }));
    }
  }
}
