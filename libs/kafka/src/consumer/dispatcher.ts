import { Trouble } from '../trouble';
import { type Holdings, rotated } from './holdings';
import type { Partition } from './partition';
import type { ConsumedRecord, RecordHandler, Subscription } from './subscription';

/** A thousand events outlive the young generation while they are handled, which costs more than three more commits. */
const MAX_CALL_RECORDS = { eager: 250, relaxed: 1000 };
const MAX_CALL_BYTES = 4 * 2 ** 20;

/** Calls the handler, one call at a time, with whatever was fetched during the last. */
export class Dispatcher {
  /** Set during a rebalance: records handed out now might be handled again by their next owner. */
  held = false;
  private stopped = false;
  private turn = 0;
  readonly trouble: Trouble;
  private running = Promise.resolve();

  constructor(
    private readonly subscription: Subscription,
    private readonly holdings: Holdings,
    private readonly handler: RecordHandler,
  ) {
    this.trouble = new Trouble(`Handling records in group ${subscription.group}`, 0);
  }

  start(): void {
    this.running = this.run();
  }

  /** Hands out nothing more. Resolves when the call in progress has ended. */
  stop(): Promise<void> {
    this.stopped = true;
    this.holdings.changes.wake();
    return this.running;
  }

  private async run(): Promise<void> {
    while (!this.stopped) {
      const records = this.held ? [] : this.take();
      if (records.length === 0) await this.holdings.changes.wait();
      else await this.handle(records);
    }
  }

  private take(): ConsumedRecord[] {
    const ready = this.holdings.partitions.filter(({ paused, waiting }) => !paused && waiting.length > 0);
    const records: ConsumedRecord[] = [];
    const maxRecords = MAX_CALL_RECORDS[this.subscription.pace ?? 'eager'];
    let bytes = 0;
    for (const partition of rotated(ready, this.turn++)) {
      const before = partition.waitingBytes;
      records.push(...partition.take(maxRecords - records.length, MAX_CALL_BYTES - bytes));
      bytes += before - partition.waitingBytes;
    }
    if (records.length > 0) this.holdings.changes.wake();
    return records;
  }

  private async handle(records: ConsumedRecord[]): Promise<void> {
    for (let left = records; left.length > 0 && !this.stopped; left = left.filter(isOutstanding)) {
      try {
        await this.handler(left.slice());
        if (this.subscription.release !== 'manual') for (const record of left) record.release();
        break;
      } catch (error) {
        await this.holdings.changes.until(() => this.stopped, this.trouble.failed(error));
      }
    }
    if (!this.stopped) this.trouble.over();
  }
}

function isOutstanding({ partition, offset }: ConsumedRecord): boolean {
  return !partition.revoked.aborted && (partition as Partition).unreleased.has(offset);
}
