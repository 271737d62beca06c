import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Lifecycle, Settings } from '#surehook/runtime';
import { FactLog } from '../attempt/fact-log';
import { Lanes } from '../lanes/lanes';
import { backlogAge, backlogSize } from '../metrics';
import { Backlog, type Hold } from './backlog';

const INTERVAL_MS = 1000;
const EXPIRY_CHUNK = 1000;

/**
 * Looks over the backlogs of the owned partitions. That finds rows that a former owner left, endpoints that were
 * resumed, changed or deleted while nothing was being sent to them, and runs that have grown too old.
 */
@Injectable()
export class Sweeper implements OnApplicationBootstrap {
  constructor(
    private readonly lanes: Lanes,
    private readonly backlog: Backlog,
    private readonly facts: FactLog,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.every('sweeping the backlog', INTERVAL_MS, () => this.sweep());
  }

  private async sweep(): Promise<boolean> {
    const owned = this.lanes.owned();
    const numbers = owned.map(({ number }) => number);
    const holds = owned[0] ? await this.backlog.sweep(owned[0].count, numbers) : [];
    const now = Date.now();
    const ageOf = ({ oldest }: Hold): number => (oldest ? now - oldest.getTime() : 0);
    backlogSize.set(holds.reduce((sum, { backlog }) => sum + backlog, 0));
    backlogAge.set(holds.reduce((longest, hold) => Math.max(longest, ageOf(hold)), 0) / 1000);

    for (const hold of holds) {
      const waitingOn = this.lanes.ofBacklog(hold.endpoint)?.sawBacklog(hold);
      if (waitingOn && waitingOn !== hold.waiting_on) void this.backlog.hold(hold.endpoint, waitingOn);
    }
    const { maxAgeMs } = this.settings.retryPolicy;
    const overdue = holds.filter((hold) => hold.status !== 'deleted' && ageOf(hold) >= maxAgeMs).slice(0, 20);
    const expired = await Promise.all(overdue.map(({ endpoint }) => this.expire(endpoint, now - maxAgeMs)));
    return expired.some((count) => count > 0);
  }

  private async expire(endpoint: number, cutoff: number): Promise<number> {
    const rows = await this.backlog.startedBy(endpoint, cutoff, EXPIRY_CHUNK);
    // What the lane has in hand gets its outcome there.
    const jobs = rows.filter((job) => !this.lanes.ofBacklog(endpoint)?.tickets.has(job));
    await Promise.all(
      jobs.map(async (job) => {
        await this.facts.append({ kind: 'given_up', job, at: Date.now(), reason: 'expired' });
        await this.backlog.remove(job);
      }),
    );
    return jobs.length;
  }
}
