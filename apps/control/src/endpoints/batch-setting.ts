import { type FieldError, MAX_BATCH_EVENTS } from '#surehook/domain';
import { z } from 'zod';
import { durationBetween } from '../bounded-duration';
import type { EndpointRow } from './endpoint.entity';

const Wait = durationBetween('0s', '1h');

export const NewBatch = z.strictObject({
  max_events: z.int().min(1).max(MAX_BATCH_EVENTS).default(100).describe('The most events in one request'),
  // Kept as it was written, so that the answer shows the same.
  max_wait: z
    .string()
    .refine((text) => Wait.safeParse(text).success, 'must be a duration from 0s to 1h, such as 500ms or 5s')
    .default('1s')
    .describe('How long an event waits for others'),
});

export const Batch = z.object({ max_events: z.int(), max_wait: z.string() });

/** What the endpoint has that does not go with batches. */
export function batchErrors({ batch, ordering, transformation }: EndpointRow): FieldError[] {
  const clashes = [ordering && ordering !== 'none' && 'ordering', transformation && 'transformation'];
  return clashes.flatMap((name) =>
    batch && name ? { path: 'batch', message: `cannot be combined with ${name}: remove one of the two` } : [],
  );
}
