import { z } from 'zod';

export const Summary = z
  .object({
    attempts: z.int(),
    succeeded: z.int(),
    failed: z.int(),
    success_rate: z.number().nullable().describe('From 0 to 1; null with no attempts'),
    latency_ms: z.object({ p50: z.int(), p95: z.int(), p99: z.int() }).nullable().describe('Within 3%'),
  })
  .meta({ id: 'AttemptSummary' });
export type Summary = z.output<typeof Summary>;

/** The attempts whose durations fell in one class. */
export interface DurationClass {
  succeeded: number;
  failed: number;
  total_ms: number;
}

const sizeOf = ({ succeeded, failed }: DurationClass): number => succeeded + failed;
const meanOf = (each: DurationClass): number => each.total_ms / sizeOf(each);

/** A percentile is the mean of the class that it falls in. */
export function summarise(classes: DurationClass[]): Summary {
  const succeeded = classes.reduce((sum, each) => sum + each.succeeded, 0);
  const failed = classes.reduce((sum, each) => sum + each.failed, 0);
  const attempts = succeeded + failed;
  if (attempts === 0) return { attempts, succeeded, failed, success_rate: null, latency_ms: null };

  // By their means, since the classes of two releases overlap.
  const quickestFirst = classes.filter((each) => sizeOf(each) > 0).sort((a, b) => meanOf(a) - meanOf(b));
  const percentile = (percent: number): number => {
    let passed = 0;
    const found = quickestFirst.find((each) => (passed += sizeOf(each)) * 100 >= attempts * percent)!;
    return Math.round(meanOf(found));
  };
  const latency_ms = { p50: percentile(50), p95: percentile(95), p99: percentile(99) };
  return { attempts, succeeded, failed, success_rate: succeeded / attempts, latency_ms };
}
