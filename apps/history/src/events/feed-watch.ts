import { RateLimited } from '#surehook/domain';
import type { FeedNews, SeenFeed } from '#surehook/ledger';
import type { Clock } from '#surehook/runtime';
import { Gauge } from 'prom-client';

const LOOK_EVERY_MS = 20;
/** In one process. Each event may wake them all, and each then reads a page. */
export const MOST_WAITING = 250;
/** A reader then moves its cursor past others' events, so that it has few to search when its own comes. */
const MOST_PASSED = 2000;

const waitingReaders = new Gauge({ name: 'surehook_waiting_readers', help: 'Requests that wait for an event' });

interface Waiter {
  /** Without one, any event wakes it. */
  endpoint?: number;
  /** It has no use for the events up to here. */
  above: number;
  /** Where it began to wait. */
  readonly from: number;
  wake(): void;
}

/**
 * Wakes the readers whose feeds have news. One statement asks for all of them, and only while some wait. A NOTIFY from
 * ingest would come a little sooner, but commits that notify take turns, which every tenant in them would pay for.
 */
export class FeedWatch {
  private readonly tenants = new Map<string, Set<Waiter>>();
  private isLooking = false;

  constructor(
    private readonly newsOf: (seen: SeenFeed[]) => Promise<FeedNews[]>,
    private readonly clock: Clock,
  ) {}

  /** Resolves once the feed is worth reading again after `above`, or `signal` aborts. */
  async next(scope: { tenantId: string; endpoint?: number }, above: number, signal: AbortSignal): Promise<void> {
    const { tenantId, endpoint } = scope;
    const waiters = this.tenants.get(tenantId) ?? new Set();
    if (waiters.size >= MOST_WAITING) {
      throw new RateLimited(`At most ${MOST_WAITING} of a tenant's requests may wait for events at once`, 1000);
    }
    const waiter: Waiter = { endpoint, above, from: above, wake: () => undefined };
    const woken = new Promise<void>((resolve) => (waiter.wake = () => resolve()));
    this.tenants.set(tenantId, waiters.add(waiter));
    signal.addEventListener('abort', waiter.wake);
    waitingReaders.inc();
    if (!this.isLooking) void this.keepLooking();
    await woken;
    waitingReaders.dec();
    signal.removeEventListener('abort', waiter.wake);
    waiters.delete(waiter);
    if (waiters.size === 0) this.tenants.delete(tenantId);
  }

  private async keepLooking(): Promise<void> {
    this.isLooking = true;
    for (await this.clock.pause(LOOK_EVERY_MS); this.tenants.size > 0; await this.clock.pause(LOOK_EVERY_MS)) {
      await this.look();
    }
    this.isLooking = false;
  }

  private async look(): Promise<void> {
    // A tenant's new events are read once for all of its waiters. One that was ahead of the rest may be woken in vain.
    const feeds = [...this.tenants].map(([tenant_id, all]) => {
      const waiters = [...all];
      return { tenant_id, waiters, above: Math.min(...waiters.map(({ above }) => above)) };
    });
    try {
      for (const { at, through, endpoints } of await this.newsOf(feeds)) {
        for (const waiter of feeds[at]!.waiters) {
          const isOwed = waiter.endpoint === undefined || endpoints.includes(waiter.endpoint);
          const hasNews = through < waiter.above || (through > waiter.above && isOwed);
          if (hasNews || through - waiter.from > MOST_PASSED) waiter.wake();
          waiter.above = through;
        }
      }
    } catch {
      // Each reads for itself then, and so gets either its events or the error.
      for (const { waiters } of feeds) for (const { wake } of waiters) wake();
    }
  }
}
