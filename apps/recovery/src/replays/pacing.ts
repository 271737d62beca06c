import type { ReplayProgress, RunningReplay } from '#surehook/ledger';

// A replay goes as fast as its endpoint takes it without making live events wait. Its allowance moves as LEDBAT's
// window does: up while its runs are tried promptly, and down when they have to queue. Counting answers instead would
// take a lagging delivery log for a slow endpoint.

/** The wait from the start of a run to its first attempt that a replay steers for: what it may add to a live event's. */
export const TARGET_WAIT_MS = 300;
export const MAX_ALLOWANCE = 2000;
const MAX_GAIN = 1;
const MAX_LOSS = 0.5;
const LONGEST_LOOK_MS = 5 * 60_000;

type Limits = Pick<RunningReplay, 'max_concurrency' | 'rate_limit'>;

/** How many more runs a replay may start now. */
export function roomOf(replay: Limits & Pick<ReplayProgress, 'allowance' | 'fed' | 'tried'>): number {
  // At its slowest it leaves live events half of what the endpoint takes at once, or in a second.
  const minimum = Math.ceil(Math.min(replay.max_concurrency, replay.rate_limit ?? Infinity) / 2);
  return minimum + Math.floor(replay.allowance) - (replay.fed - replay.tried);
}

/** `waitsMs` are those of the runs that were newly heard of; null for one that ended with no attempt. */
export function allowanceAfter(allowance: number, waitsMs: (number | null)[]): number {
  const change = (waitMs: number | null): number =>
    Math.min(MAX_GAIN, Math.max(-MAX_LOSS, 1 - (waitMs ?? Infinity) / TARGET_WAIT_MS));
  const changed = waitsMs.reduce<number>((sum, waitMs) => sum + change(waitMs), allowance);
  return Math.min(MAX_ALLOWANCE, Math.max(0, changed));
}

/** An open run is looked at less often as it ages, so that many that wait for a retry cost little. */
export function nextLookMs(ageMs: number): number {
  return Math.min(ageMs / 10, LONGEST_LOOK_MS);
}
