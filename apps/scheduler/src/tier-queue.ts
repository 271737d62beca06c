import type { WaitingRetry } from '#surehook/domain';
import type { ConsumedRecord, OwnedPartition } from '#surehook/kafka';
import { type Clock, retrying } from '#surehook/runtime';
import type { RetryRouter } from './retry-router';

interface Waiting {
  retry: WaitingRetry;
  record: ConsumedRecord;
  /** By the monotonic clock. */
  leavesAt: number;
}

/**
 * The head of one partition of a tier. All its records wait equally long, so only the first needs a timer, and the
 * rest stay in Kafka behind a pause.
 */
export class TierQueue {
  private readonly waiting: Waiting[] = [];
  private readonly ended: AbortSignal;

  constructor(
    private readonly partition: OwnedPartition,
    private readonly delayMs: number,
    private readonly router: RetryRouter,
    private readonly clock: Clock,
    stopping: AbortSignal,
  ) {
    this.ended = AbortSignal.any([partition.revoked, stopping]);
  }

  add(retry: WaitingRetry, record: ConsumedRecord): void {
    // A record that was written before the wall clock stepped back seems to be far from its time, and would hold up
    // all those behind it. Leaving too soon is harmless: the router puts a retry that is not due into a tier again.
    const waitMs = Math.min(retry.leaves_at - this.clock.wall(), this.delayMs);
    const count = this.waiting.push({ retry, record, leavesAt: this.clock.monotonic() + waitMs });
    // It fails only after the end, and then the next owner reads the unreleased records again.
    if (count === 1) this.serve().catch(() => undefined);
  }

  private async serve(): Promise<void> {
    this.partition.pause();
    while (this.waiting[0]) {
      await this.clock.pause(Math.max(0, this.waiting[0].leavesAt - this.clock.monotonic()), this.ended);
      if (this.ended.aborted) return;
      const now = this.clock.monotonic();
      const staying = this.waiting.findIndex(({ leavesAt }) => leavesAt > now);
      const leaving = this.waiting.slice(0, staying < 0 ? undefined : staying);
      await retrying('pass retries on', () => this.router.route(leaving.map(({ retry }) => retry)), this.ended);
      for (const { record } of this.waiting.splice(0, leaving.length)) record.release();
    }
    this.partition.resume();
  }
}
