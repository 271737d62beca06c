import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { Fact, Job } from '#surehook/domain';
import { Clock, Lifecycle, Settings } from '#surehook/runtime';
import { Lanes } from '../lanes/lanes';
import { backlogAge, backlogSize } from '../metrics';
import { Backlog, type Hold } from './backlog';

const INTERVAL_MS = 1000;
const EXPIRY_CHUNK = 1000;
const EXPIRING_AT_ONCE = 20;

/**
 * Looks over the backlogs of the owned partitions. That finds rows that a former owner left, endpoints that were
 * resumed, changed or deleted while nothing was being sent to them, and runs that have grown too old.
 */
@Injectable()
export class Sweeper implements OnApplicationBootstrap {
  constructor(
    private readonly lanes: Lanes,
    private readonly backlog: Backlog,
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.every('sweeping the backlog', INTERVAL_MS, () => this.sweep());
  }

  /** Gives whether there may be more to do at once. */
  private async sweep(): Promise<boolean> {
    const owned = this.lanes.owned();
    const numbers = owned.map(({ number }) => number);
    const askedAt = this.clock.monotonic();
    const holds = owned[0] ? await this.backlog.sweep(owned[0].count, numbers) : [];
    const now = this.clock.wall();
    const ageOf = ({ oldest }: Hold): number => (oldest ? now - oldest.getTime() : 0);
    backlogSize.set(holds.reduce((sum, { backlog }) => sum + backlog, 0));
    backlogAge.set(holds.reduce((longest, hold) => Math.max(longest, ageOf(hold)), 0) / 1000);

    for (const hold of holds) {
      const waitingOn = this.lanes.ofBacklog(hold.endpoint)?.sawBacklog(hold, askedAt);
      if (waitingOn && waitingOn !== hold.waiting_on) void this.backlog.hold(hold.endpoint, waitingOn);
    }
    const { maxAgeMs } = this.settings.retryPolicy;
    const overdue = holds.filter((hold) => hold.status !== 'deleted' && ageOf(hold) >= maxAgeMs);
    const expired = await Promise.all(
      overdue.slice(0, EXPIRING_AT_ONCE).map(({ endpoint }) => this.expire(endpoint, now - maxAgeMs)),
    );
    return expired.some((count) => count > 0);
  }

  /** Through the lane, so that it cannot take up a row that is being given up. */
  private async expire(endpoint: number, cutoff: number): Promise<number> {
    const jobs = await this.backlog.startedBy(endpoint, cutoff, EXPIRY_CHUNK);
    const givenUp = (job: Job): Fact => ({ kind: 'given_up', job, at: this.clock.wall(), reason: 'expired' });
    return this.lanes.ofBacklog(endpoint)?.tickets.endRows(jobs, givenUp, this.clock.monotonic()) ?? 0;
  }
}
