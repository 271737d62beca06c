import type { PasswordLogin } from '#surehook/runtime';
import type { Socket } from 'node:net';
import { layoutIn, topicError } from '../cluster/cluster';
import { Link } from '../cluster/link';
import { groupBy } from '../group-by';
import { metadataRequest } from '../wire/metadata-request';
import { produceRequest } from '../wire/produce-request';
import { type RecordContent, recordSize } from '../wire/write-batch';

/** Past a quota, the broker asks for a wait. The record was not sent. */
export class Throttled extends Error {
  constructor(readonly waitMs: number) {
    super(`the quota is used up, and the broker asks for a wait of ${Math.ceil(waitMs / 1000)} s`);
  }
}

interface Write {
  partition: number;
  record: RecordContent;
  /** It was among records that were refused together, and only one of them may be at fault. */
  alone?: true;
  resolve(offset: string): void;
  reject(error: unknown): void;
}

/** Well under the megabyte that a broker takes in one batch by default. A larger record travels alone. */
const MAX_REQUEST_BYTES = 2 ** 19;
const LONGEST_QUOTA_WAIT_MS = 1000;
// MESSAGE_TOO_LARGE, RECORD_LIST_TOO_LARGE, INVALID_RECORD
const ABOUT_ONE_RECORD = new Set([10, 18, 87]);

/**
 * Writes to one topic at one broker that is not ours, over a socket that the caller has opened and will close. Unlike
 * `Producer` it retries nothing and has no deadline: each record's failure is the caller's to judge. One request is
 * under way at a time, and takes what arrived during the last.
 */
export class TopicWriter {
  private readonly link: Link;
  private waiting: Write[] = [];
  private writing = false;
  private asking?: Promise<(string | undefined)[]>;

  constructor(
    address: string,
    socket: Socket,
    private readonly topic: string,
    sasl?: PasswordLogin,
  ) {
    this.link = new Link(address, { sasl }, socket);
  }

  /** The address of each partition's leader, where it has one. */
  leaders(): Promise<(string | undefined)[]> {
    return (this.asking ??= this.link
      .send(metadataRequest([this.topic]))
      .then((metadata) => layoutIn(metadata, this.topic).partitions.map(({ leader }) => leader))
      .finally(() => (this.asking = undefined)));
  }

  /** Gives the record's offset, once every in-sync replica has it. */
  write(partition: number, record: RecordContent): Promise<string> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ partition, record, resolve, reject });
      if (this.writing) return;
      this.writing = true;
      // Later, so that the records of one turn share a request.
      setImmediate(() => void this.writeAll());
    });
  }

  private async writeAll(): Promise<void> {
    while (this.waiting.length > 0) {
      const writes = this.waiting.splice(0, this.countThatFit());
      await this.request(writes).catch((error) => writes.forEach(({ reject }) => reject(error)));
    }
    this.writing = false;
  }

  private countThatFit(): number {
    let bytes = 0;
    const over = this.waiting.findIndex(
      ({ record, alone }) => alone || (bytes += recordSize(record)) > MAX_REQUEST_BYTES,
    );
    return over < 0 ? this.waiting.length : Math.max(1, over);
  }

  private async request(writes: Write[]): Promise<void> {
    const { link, topic } = this;
    if (link.throttledMs > LONGEST_QUOTA_WAIT_MS) throw new Throttled(link.throttledMs);
    const groups = [...groupBy(writes, ({ partition }) => partition)];
    const { topics } = await link.send(
      produceRequest(groups.map(([partition, group]) => ({ topic, partition, records: group.map((w) => w.record) }))),
    );
    const answers = topics.find(({ topicName }) => topicName === topic)?.partitions;
    for (const [number, group] of groups) {
      // A partition counts as written only when the answer says so.
      const { errorCode = -1, baseOffset = '0' } = answers?.find(({ partition }) => partition === number) ?? {};
      if (errorCode === 0) {
        group.forEach(({ resolve }, at) => resolve(String(BigInt(baseOffset) + BigInt(at))));
      } else if (ABOUT_ONE_RECORD.has(errorCode) && group.length > 1) {
        this.waiting.unshift(...group.map((write) => ({ ...write, alone: true as const })));
      } else {
        for (const { reject } of group) reject(topicError(topic, errorCode));
      }
    }
  }
}
