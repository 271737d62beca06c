import { setMaxListeners } from 'node:events';
import type { TopicLayout } from '../cluster/cluster';
import type { Wakeup } from '../wakeup';
import type { Portion, Portions } from '../wire/read-batches';
import { RECORD_OVERHEAD_BYTES, type StoredRecord } from '../wire/read-record';
import type { Bookmark } from './bookmark';
import type { ConsumedRecord, OwnedPartition, Subscription } from './subscription';

function weightOf({ key, value, headers }: StoredRecord): number {
  let bytes = RECORD_OVERHEAD_BYTES + (key?.length ?? 0) + (value?.length ?? 0);
  for (const name in headers) bytes += RECORD_OVERHEAD_BYTES + name.length + headers[name]!.length;
  return bytes;
}

/** A partition while this member owns it: what has been fetched, handed out, released and committed. */
export class Partition implements OwnedPartition {
  count = 0;
  paused = false;
  /** The leader's address, once known. */
  leader?: string;
  leaderEpoch?: number;
  /** The next offset to fetch. */
  position: number;
  /** The leader has said that it has no such offset. */
  outOfRange = false;
  /** The last position from which what was fetched could not be handed out. */
  unreadableAt?: number;
  /** As in a `Bookmark`. */
  readonly topicId?: string;
  epoch?: number;
  end: number;
  committed: number;
  /** What is left of the last fetch. Nothing more is fetched until it is decoded. */
  undecoded?: Portions;
  /** Fetched, and not yet handed out. */
  waiting: ConsumedRecord[] = [];
  waitingBytes = 0;
  /** Handed out. */
  readonly unreleased = new Set<number>();
  private readonly revocation = new AbortController();
  readonly revoked = this.revocation.signal;

  constructor(
    readonly topic: string,
    readonly number: number,
    start: Bookmark,
    private readonly changes: Wakeup,
  ) {
    this.position = this.end = this.committed = start.offset;
    this.topicId = start.topicId;
    this.epoch = start.epoch;
    setMaxListeners(0, this.revoked);
  }

  pause(): void {
    this.setPaused(true);
  }

  resume(): void {
    this.setPaused(false);
  }

  revoke(): void {
    this.undecoded = undefined;
    this.waiting = [];
    this.waitingBytes = 0;
    this.revocation.abort();
  }

  /** Whether the topic is still the one that this is a partition of. */
  isOf({ id, partitions }: TopicLayout): boolean {
    return this.number < partitions.length && (id === undefined || this.topicId === undefined || id === this.topicId);
  }

  /** The lowest offset that is not finished with. After a rewind, that need not be the oldest record's. */
  get safeOffset(): number {
    let lowest = this.position;
    for (const offset of this.unreleased) lowest = Math.min(lowest, offset);
    for (const { offset } of this.waiting) lowest = Math.min(lowest, offset);
    return lowest;
  }

  get bookmark(): Bookmark {
    return { offset: this.safeOffset, topicId: this.topicId, epoch: this.epoch };
  }

  /** Throws at a record that must wait, which is then the next to be fetched. */
  append({ records, next, epoch }: Portion, waitsAt?: Subscription['waitsAt']): void {
    this.epoch = epoch ?? this.epoch;
    for (const record of records) {
      const { offset, timestamp, key, value, headers } = record;
      this.position = offset;
      const reason = waitsAt?.(record);
      if (reason) throw new Error(`the record at offset ${offset} ${reason}`);
      const release = (): void => void this.unreleased.delete(offset);
      this.waiting.push({ topic: this.topic, partition: this, offset, timestamp, key, value, headers, release });
      this.waitingBytes += weightOf(record);
    }
    this.position = next;
  }

  /** Hands out the oldest records: at least one, and no more than fit. */
  take(maxCount: number, maxBytes: number): ConsumedRecord[] {
    let count = 0;
    let bytes = 0;
    while (count < Math.min(maxCount, this.waiting.length) && bytes < maxBytes) {
      const record = this.waiting[count++]!;
      bytes += weightOf(record);
      this.unreleased.add(record.offset);
    }
    this.waitingBytes -= bytes;
    return this.waiting.splice(0, count);
  }

  private setPaused(paused: boolean): void {
    if (this.paused === paused) return;
    this.paused = paused;
    this.changes.wake();
  }
}
