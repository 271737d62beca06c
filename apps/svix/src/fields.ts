import { Moment } from '#surehook/domain';
import { z } from 'zod';

const MAX_METADATA_BYTES = 4096;

/** Of an event type, a channel or a feature flag. */
export const Name = z
  .string()
  .max(256)
  .regex(/^[\w.-]+$/, 'must be one or more of A-Z a-z 0-9 _ . -');

/** A path takes an id or a uid, so a uid must not look like an id. */
export const uidOf = (idPrefix: string): z.ZodString =>
  Name.refine((uid) => !uid.startsWith(idPrefix), `must not start with ${idPrefix}, as ids do`);

export const namesUpTo = (most: number): z.ZodType<string[]> =>
  z
    .array(Name)
    .transform((names) => [...new Set(names)])
    .pipe(z.array(z.string()).min(1, 'must not be empty: give null to have none').max(most));

export const Metadata = z
  .record(z.string(), z.string())
  .refine(
    (pairs) => Buffer.byteLength(JSON.stringify(pairs)) <= MAX_METADATA_BYTES,
    `must be at most ${MAX_METADATA_BYTES} bytes`,
  )
  .nullable()
  .transform((pairs) => pairs ?? {});

const Rate = z.int().min(1).max(65_535).nullish();
export const rates = { rateLimit: Rate, throttleRate: Rate };

/** In a query. Svix's SDK for Python writes `True` and `False`. */
export const Switch = z.stringbool({ truthy: ['true'], falsy: ['false'] });

/** As Surehook's API takes it. */
export const Time = Moment.transform((moment) => moment.toISOString());
