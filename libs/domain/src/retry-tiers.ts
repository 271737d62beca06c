import type { WaitingRetry } from './records';

export interface RetryTier {
  /** Ends the topic's name. */
  name: string;
  delayMs: number;
}

export const RETRY_TIERS: readonly RetryTier[] = [
  { name: '500ms', delayMs: 500 },
  { name: '3s', delayMs: 3000 },
  { name: '15s', delayMs: 15_000 },
  { name: '50s', delayMs: 50_000 },
  { name: '4m', delayMs: 240_000 },
  { name: '15m', delayMs: 900_000 },
  { name: '1h', delayMs: 3_600_000 },
  { name: '384m', delayMs: 23_040_000 },
];

/** The longest tier that does not make the retry late, or nothing once it is due. */
export function nextTier(retry: Pick<WaitingRetry, 'failed_at' | 'due_at'>, now: number): RetryTier | undefined {
  if (retry.due_at <= now) return undefined;
  // Half of what is promised (1 s or 1%); the rest is for the hops through Kafka.
  const toleranceMs = Math.max(500, (retry.due_at - retry.failed_at) / 200);
  return RETRY_TIERS.findLast(({ delayMs }) => now + delayMs <= retry.due_at + toleranceMs);
}
