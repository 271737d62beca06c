import { createHistogram } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';

/** Longer than the second retry delay, when a 503 has doubled it. */
const PATIENCE_MS = 300_000;

export interface Counts {
  delivered: number;
  missing: number;
  duplicates: number;
  /** Deliveries, from the first publish to the last arrival. */
  per_second: number;
  p50_ms: number;
  p99_ms: number;
}

/** What the receiver should get in one measurement, and when it did. */
export class Tally {
  delivered = 0;
  readonly beganAt = performance.now();
  lastArrivalAt = this.beganAt;
  private duplicates = 0;
  private readonly awaited = new Map<number, number>();
  private readonly delaysUs = createHistogram();

  expect(delivery: number, since: number): void {
    this.awaited.set(delivery, since);
  }

  arrived(delivery: number): void {
    const since = this.awaited.get(delivery);
    if (since === undefined) return void this.duplicates++;
    this.awaited.delete(delivery);
    this.delivered++;
    this.lastArrivalAt = performance.now();
    this.delaysUs.record(Math.ceil((this.lastArrivalAt - since) * 1000));
  }

  /** Waits until `count` have arrived (all, by default), or until none has for too long. */
  async settle(count = Infinity): Promise<void> {
    const calledAt = performance.now();
    const isPatient = (): boolean => performance.now() - Math.max(calledAt, this.lastArrivalAt) < PATIENCE_MS;
    while (this.awaited.size > 0 && this.delivered < count && isPatient()) await delay(10);
  }

  get slowestMs(): number {
    return Math.round(this.delaysUs.max / 1000);
  }

  counts(): Counts {
    const milliseconds = (percentile: number): number => Math.round(this.delaysUs.percentile(percentile) / 100) / 10;
    return {
      delivered: this.delivered,
      missing: this.awaited.size,
      duplicates: this.duplicates,
      per_second: Math.round((this.delivered / (this.lastArrivalAt - this.beganAt)) * 1000),
      p50_ms: milliseconds(50),
      p99_ms: milliseconds(99),
    };
  }
}
