import { setMaxListeners } from 'node:events';
import type { Wakeup } from '../wakeup';
import type { Decoded, StoredRecord } from '../wire/read-batches';
import type { ConsumedRecord, OwnedPartition } from './subscription';

/** What keeping a record costs beyond its bytes, so that tiny ones are bounded too. */
const RECORD_OVERHEAD_BYTES = 200;

export const weightOf = (record: StoredRecord): number => RECORD_OVERHEAD_BYTES + (record.value?.length ?? 0);

/** A partition while this member owns it: what has been fetched, handed out, released and committed. */
export class Partition implements OwnedPartition {
  count = 0;
  paused = false;
  /** The leader's address, once known. */
  leader?: string;
  /** The next offset to fetch. */
  position: number;
  end: number;
  /** Fetched, and not yet handed out. */
  waiting: ConsumedRecord[] = [];
  waitingBytes = 0;
  /** Handed out. In offset order, because a set keeps the order of insertion. */
  readonly unreleased = new Set<number>();
  private readonly revocation = new AbortController();
  readonly revoked = this.revocation.signal;

  constructor(
    readonly topic: string,
    readonly number: number,
    public committed: number,
    private readonly changes: Wakeup,
  ) {
    this.position = this.end = committed;
    setMaxListeners(0, this.revoked);
  }

  pause(): void {
    this.setPaused(true);
  }

  resume(): void {
    this.setPaused(false);
  }

  revoke(): void {
    this.waiting = [];
    this.waitingBytes = 0;
    this.revocation.abort();
  }

  /** The lowest offset that is not finished with. */
  get safeOffset(): number {
    const [oldest] = this.unreleased;
    return oldest ?? this.waiting[0]?.offset ?? this.position;
  }

  append({ records, next }: Decoded): void {
    for (const record of records) {
      const { offset, timestamp, key, value, headers } = record;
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
