import type { Cluster } from '../cluster/cluster';
import { Trouble } from '../trouble';
import { Wakeup } from '../wakeup';
import { recordSize } from '../wire/write-batch';
import { type OutgoingRecord, RecordWriter } from './write-records';

interface Send {
  records: readonly OutgoingRecord[];
  queuedAt: number;
  taken: number;
  unacknowledged: number;
  resolve(): void;
  reject(error: unknown): void;
}

type Queued = OutgoingRecord & { send: Send };

/** Well under the megabyte that a broker takes in one batch by default. A larger record travels alone. */
const MAX_ROUND_BYTES = 2 ** 19;
const CLOSE_GRACE_MS = 2000;

/**
 * Writes in rounds: each takes what arrived during the last, and ends when every partition has acknowledged, which keeps
 * the order. A retry can repeat a record. Idempotence is off because records carry their own identity.
 */
export class Producer {
  private readonly writer: RecordWriter;
  private readonly queue = new Set<Send>();
  private readonly unsettled = new Set<Send>();
  private readonly wakeup = new Wakeup();
  private readonly trouble = new Trouble('Writing to Kafka');
  private state: 'open' | 'closing' | 'closed' = 'open';
  private writing = false;

  constructor(
    private readonly cluster: Cluster,
    private readonly lingerMs: number,
  ) {
    this.writer = new RecordWriter(cluster);
  }

  /** Resolves once all in-sync replicas have every record. Outlasts any outage; rejects on close or a refused record. */
  send(records: readonly OutgoingRecord[]): Promise<void> {
    if (this.state !== 'open') return Promise.reject(closedError());
    if (records.length === 0) return Promise.resolve();
    return new Promise((resolve, reject) => {
      const send = { records, queuedAt: performance.now(), taken: 0, unacknowledged: records.length, resolve, reject };
      this.queue.add(send);
      this.unsettled.add(send);
      if (!this.writing) void this.writeQueue();
    });
  }

  /** Gives what is queued a moment to be written, and rejects the rest. */
  async close(): Promise<void> {
    if (this.state === 'open') this.state = 'closing';
    this.wakeup.wake();
    await this.wakeup.until(() => !this.writing, CLOSE_GRACE_MS);
    this.state = 'closed';
    for (const send of this.unsettled) this.fail(send, closedError());
    this.cluster.close();
    this.wakeup.wake();
  }

  private async writeQueue(): Promise<void> {
    this.writing = true;
    while (this.queue.size > 0) {
      const [oldest] = this.queue;
      // Even with no linger this yields, so that the sends of one tick share a round.
      await this.wakeup.until(() => this.state !== 'open', oldest!.queuedAt + this.lingerMs - performance.now());
      try {
        await this.writeRound(this.takeRound());
      } catch (error) {
        for (const send of this.unsettled) this.fail(send, error);
      }
    }
    this.writing = false;
    this.wakeup.wake();
  }

  private takeRound(): Queued[] {
    const round: Queued[] = [];
    let bytes = 0;
    for (const send of this.queue) {
      for (; send.taken < send.records.length; send.taken++) {
        const { topic, shard, key, value, headers } = send.records[send.taken]!;
        const record = { topic, shard, key, value, headers, send };
        bytes += recordSize(record);
        if (bytes > MAX_ROUND_BYTES && round.length > 0) return round;
        round.push(record);
      }
      this.queue.delete(send);
    }
    return round;
  }

  private async writeRound(round: Queued[]): Promise<void> {
    for (let left = round; left.length > 0 && this.state !== 'closed';) {
      const unwritten = await this.writer.write(left);
      const failed = new Set(unwritten.flatMap(({ records }) => records));
      for (const record of left) if (!failed.has(record)) this.acknowledge(record.send);

      for (const { records, error } of unwritten.filter(({ refused }) => refused)) await this.isolate(records, error);
      const retriable = unwritten.filter(({ refused }) => !refused);
      left = retriable.flatMap(({ records }) => records);
      if (retriable[0]) await this.wakeup.until(() => this.state === 'closed', this.trouble.failed(retriable[0].error));
      else this.trouble.over();
    }
  }

  /** Halves a refused batch, so that only the send of the record at fault fails. */
  private async isolate(records: Queued[], error: unknown): Promise<void> {
    if (records.length === 1) return this.fail(records[0]!.send, error);
    await this.writeRound(records.slice(0, records.length >> 1));
    await this.writeRound(records.slice(records.length >> 1));
  }

  private acknowledge(send: Send): void {
    if (--send.unacknowledged === 0 && this.unsettled.delete(send)) send.resolve();
  }

  private fail(send: Send, error: unknown): void {
    this.queue.delete(send);
    if (this.unsettled.delete(send)) send.reject(error);
  }
}

const closedError = (): Error => new Error('The Kafka producer is closed');
