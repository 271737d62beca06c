import type { Outcome } from '../destinations/destination';

const FIRST_PROBE_MS = 1000;
const LONGEST_PROBE_MS = 30_000;

/** A rejection, such as a 500 or a 4xx, may be about one event. Counting those would let bad events starve the good ones. */
export function isUnavailable(outcome: Outcome): boolean {
  return outcome.kind === 'unavailable' || outcome.kind === 'slow_down';
}

/** Backs off from an unavailable endpoint: first by halving its concurrency, then by opening. */
export class Breaker {
  private failures = 0;
  private probes = 0;
  private window = Infinity;
  /** When an open breaker lets its next attempt through. */
  probeAt = 0;

  /** A `threshold` of 0 never backs off. */
  constructor(private readonly threshold: number) {}

  get open(): boolean {
    return this.threshold > 0 && this.failures >= this.threshold;
  }

  /** How many attempts may be in flight. */
  concurrency(max: number, now: number): number {
    if (this.open) return now >= this.probeAt ? 1 : 0;
    return Math.min(this.window, max);
  }

  unavailable(max: number, now: number): void {
    if (this.threshold === 0) return;
    this.failures++;
    this.window = Math.max(1, Math.floor(Math.min(this.window, max) / 2));
    // Attempts that were already in flight when it opened are no probes.
    if (this.open && now >= this.probeAt) {
      this.probeAt = now + Math.min(FIRST_PROBE_MS * 2 ** this.probes++, LONGEST_PROBE_MS);
    }
  }

  /** One more in flight for each answer: a server that has just come back is not met with the whole backlog. */
  answered(): void {
    this.close();
    this.window++;
  }

  close(): void {
    this.failures = this.probes = this.probeAt = 0;
  }
}
