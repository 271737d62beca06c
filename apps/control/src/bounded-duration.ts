import { duration } from '#surehook/runtime';
import type { z } from 'zod';

/** A duration in a request, as milliseconds. */
export function durationBetween(shortest: string, longest: string): z.ZodType<number, string> {
  const [min, max] = [duration.parse(shortest), duration.parse(longest)];
  return duration.refine((ms) => ms >= min && ms <= max, `must be from ${shortest} to ${longest}`);
}
