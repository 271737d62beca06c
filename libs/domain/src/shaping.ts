import { z } from 'zod';
import { PAYLOAD_FORMS, type PayloadForm } from './envelope';

/**
 * All that decides an attempt's body, beside its event. Each attempt stores this in place of the bytes, so what is
 * stored must give the same bytes in every later release: a new way to make a body is a new, optional field.
 */
export const Shaping = z
  .object({
    payload: z.enum(PAYLOAD_FORMS),
    transformation: z.int().optional().describe("The version of the endpoint's transformation, if it had one"),
    batch: z
      .object({ id: z.string().describe('Its `webhook-id`'), size: z.int(), position: z.int().describe('From 1') })
      .optional()
      .describe('The batch that it was sent in, if any. The body is then its own part of `events`'),
  })
  .meta({ id: 'Shaping' });
export type Shaping = z.output<typeof Shaping>;

/** One version of an endpoint's code. It includes the URL, since the code can read that. */
export interface Transformation {
  version: number;
  source: string;
  url: string;
}

/** Postgres cannot store a NUL or half of a surrogate pair. */
export const TransformationSource = z
  .string()
  .min(1, 'must not be empty: give null to have none')
  .max(65_536)
  .refine((source) => !/[\0\p{Cs}]/u.test(source), 'must not hold a NUL or half of a surrogate pair')
  .describe('JavaScript that defines `handler(webhook)` and returns it');

/** How an endpoint with these settings has its bodies made. */
export function shapingOf(settings: { payload: PayloadForm; transformation: Transformation | null }): Shaping {
  return { payload: settings.payload, transformation: settings.transformation?.version };
}
