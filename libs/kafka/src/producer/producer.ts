import { type Cluster, topicError } from '../cluster/cluster';
import { groupBy } from '../group-by';
import { Wakeup } from '../wakeup';
import { produceRequest } from '../wire/produce-request';
import { recordSize } from '../wire/write-batch';
import { type OutgoingRecord, type PartitionQueue, TopicQueue } from './topic-queue';

interface Send {
  queuedAt: number;
  unacknowledged: number;
  resolve(): void;
  reject(error: unknown): void;
}

type Queued = OutgoingRecord & { send: Send };
type Queue = PartitionQueue<Queued>;
type Write = { queue: Queue; topic: string; partition: number; records: Queued[] };

/** Well under the megabyte that a broker takes in one batch by default. A larger record travels alone. */
const MAX_REQUEST_BYTES = 2 ** 19;
const CLOSE_GRACE_MS = 2000;
// MESSAGE_TOO_LARGE, INVALID_TOPIC, RECORD_LIST_TOO_LARGE, INVALID_RECORD. A missing topic or grant can be mended.
const REFUSALS = new Set([10, 17, 18, 87]);

/**
 * Each partition has its own queue and one write at a time, which keeps its order. Each broker has one request at a
 * time, which takes what arrived during the last. So a partition or broker that is away holds up only its own records.
 * A retry can repeat a record. Idempotence is off because records carry their own identity.
 */
export class Producer {
  private readonly topics = new Map<string, TopicQueue<Queued>>();
  private readonly busyLeaders = new Set<string>();
  private readonly unsettled = new Set<Send>();
  private readonly wakeup = new Wakeup();
  private state: 'open' | 'closing' | 'closed' = 'open';
  private running = false;

  constructor(
    private readonly cluster: Cluster,
    private readonly lingerMs: number,
  ) {}

  /** Why some of its records are not being written, once that has lasted. */
  get problem(): string | undefined {
    const errors = [...this.topics.values()].map(({ trouble }) => trouble.lasting as Error | undefined);
    return errors.find(Boolean)?.message;
  }

  /** Resolves once all in-sync replicas have every record. Outlasts any outage; rejects on close or a refused record. */
  send(records: readonly OutgoingRecord[]): Promise<void> {
    if (this.state !== 'open') return Promise.reject(closedError());
    if (records.length === 0) return Promise.resolve();
    return new Promise((resolve, reject) => {
      const send = { queuedAt: performance.now(), unacknowledged: records.length, resolve, reject };
      for (const { topic, shard, key, value, headers } of records) {
        this.queueOf(topic).add({ topic, shard, key, value, headers, send });
      }
      this.unsettled.add(send);
      if (this.running) this.wakeup.wake();
      else void this.run();
    });
  }

  /** Gives what is queued a moment to be written, and rejects the rest. */
  async close(): Promise<void> {
    if (this.state === 'open') this.state = 'closing';
    this.wakeup.wake();
    await this.wakeup.until(() => this.unsettled.size === 0, CLOSE_GRACE_MS);
    this.state = 'closed';
    for (const send of this.unsettled) this.fail(send, closedError());
    for (const topic of this.topics.values()) topic.close();
    this.cluster.close();
    this.wakeup.wake();
  }

  private queueOf(topic: string): TopicQueue<Queued> {
    let queue = this.topics.get(topic);
    if (!queue) this.topics.set(topic, (queue = new TopicQueue(topic, this.cluster, this.wakeup)));
    return queue;
  }

  private async run(): Promise<void> {
    this.running = true;
    await Promise.resolve(); // so that the sends of one tick share a request
    while (this.unsettled.size > 0) await this.wakeup.wait(this.startWrites());
    this.running = false;
  }

  /** Gives the time until a record has lingered enough, if one lingers. */
  private startWrites(): number | undefined {
    let soonestMs: number | undefined;
    const ready = [...this.topics.values()].flatMap((topic) => topic.ready());
    for (const [leader, queues] of groupBy(ready, (queue) => queue.leader!)) {
      if (this.busyLeaders.has(leader)) continue;
      queues.sort((a, b) => a.records[0]!.send.queuedAt - b.records[0]!.send.queuedAt);
      const waitMs = queues[0]!.records[0]!.send.queuedAt + this.lingerMs - performance.now();
      if (waitMs <= 0 || this.state !== 'open') void this.write(leader, takeWrites(queues));
      else soonestMs = Math.min(soonestMs ?? waitMs, waitMs);
    }
    return soonestMs;
  }

  private async write(leader: string, writes: Write[]): Promise<void> {
    this.busyLeaders.add(leader);
    try {
      const { topics } = await this.cluster.link(leader).send(produceRequest(writes));
      for (const write of writes) {
        const outcomes = topics.find(({ topicName }) => topicName === write.topic)?.partitions;
        // A partition counts as written only when the answer says so.
        this.settle(write, outcomes?.find(({ partition }) => partition === write.partition)?.errorCode ?? -1);
      }
    } catch (error) {
      for (const { topic, queue, records } of writes) this.queueOf(topic).retry(queue, records, error);
    }
    this.busyLeaders.delete(leader);
    this.wakeup.wake();
  }

  private settle({ topic, queue, records }: Write, errorCode: number): void {
    const owner = this.queueOf(topic);
    if (errorCode === 0) {
      for (const { send } of records) if (--send.unacknowledged === 0 && this.unsettled.delete(send)) send.resolve();
      owner.finish(queue);
    } else if (!REFUSALS.has(errorCode)) {
      owner.retry(queue, records, topicError(topic, errorCode));
    } else if (records.length > 1) {
      // Halved until only the send of the record at fault fails.
      queue.maxRecords = records.length >> 1;
      owner.finish(queue, records);
    } else {
      this.fail(records[0]!.send, topicError(topic, errorCode));
      queue.maxRecords = Infinity;
      owner.finish(queue);
    }
  }

  private fail(send: Send, error: unknown): void {
    if (this.unsettled.delete(send)) send.reject(error);
  }
}

/** Fills one request from the queues, in their order. */
function takeWrites(queues: Queue[]): Write[] {
  const writes: Write[] = [];
  let bytes = 0;
  for (const queue of queues) {
    const most = Math.min(queue.records.length, queue.maxRecords);
    let count = 0;
    for (; count < most; count++) {
      bytes += recordSize(queue.records[count]!);
      if (bytes > MAX_REQUEST_BYTES && count + writes.length > 0) break;
    }
    if (count === 0) break;
    queue.writing = true;
    const records = queue.records.splice(0, count);
    writes.push({ queue, topic: records[0]!.topic, partition: queue.number, records });
  }
  return writes;
}

const closedError = (): Error => new Error('The Kafka producer is closed');
