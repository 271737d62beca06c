import type { WaitingRetry } from '#surehook/domain';
import type { ConsumedRecord, OwnedPartition } from '#surehook/kafka';
import { pause, retrying } from '#surehook/runtime';
import type { RetryRouter } from './retry-router';

/**
 * The head of one partition of a tier. All its records wait equally long, so only the first needs a timer, and the
 * rest stay in Kafka behind a pause.
 */
export class TierQueue {
  private readonly waiting: { retry: WaitingRetry; record: ConsumedRecord }[] = [];
  private readonly ended: AbortSignal;

  constructor(
    private readonly partition: OwnedPartition,
    private readonly router: RetryRouter,
    stopping: AbortSignal,
  ) {
    this.ended = AbortSignal.any([partition.revoked, stopping]);
  }

  add(retry: WaitingRetry, record: ConsumedRecord): void {
    // It fails only after the end, and then the next owner reads the unreleased records again.
    if (this.waiting.push({ retry, record }) === 1) this.serve().catch(() => undefined);
  }

  private async serve(): Promise<void> {
    this.partition.pause();
    while (this.waiting[0]) {
      await pause(Math.max(0, this.waiting[0].retry.leaves_at - Date.now()), this.ended);
      if (this.ended.aborted) return;
      const now = Date.now();
      const staying = this.waiting.findIndex(({ retry }) => retry.leaves_at > now);
      const leaving = this.waiting.slice(0, staying < 0 ? undefined : staying);
      await retrying('pass retries on', () => this.router.route(leaving.map(({ retry }) => retry)), this.ended);
      for (const { record } of this.waiting.splice(0, leaving.length)) record.release();
    }
    this.partition.resume();
  }
}
