import { printable, Tag, TenantId, Timestamp } from '#surehook/domain';
import { z } from 'zod';

export const NewErasure = z
  .strictObject({
    tenant_id: TenantId,
    subject: printable(255).optional(),
    tag: Tag.optional(),
    event_ids: z.array(printable(2048)).min(1).max(1000).optional().describe("Or the producer's own, where hashed"),
    dry_run: z.boolean().default(false).describe('Count the events, and erase nothing'),
  })
  .refine(({ subject, tag, event_ids }) => [subject, tag, event_ids].filter(Boolean).length === 1, {
    error: 'needs exactly one of subject, tag and event_ids',
  });
export type NewErasure = z.output<typeof NewErasure>;

/** Whom to erase. It has exactly one of these. */
export type Selector = Pick<NewErasure, 'subject' | 'tag' | 'event_ids'>;

export const Erasure = z
  .object({
    id: z.string().nullable().describe('Null for a dry run'),
    tenant_id: z.string(),
    dry_run: z.boolean(),
    status: z.enum(['running', 'done']),
    events: z.int().describe('How many it has erased so far, or in a dry run would erase'),
    rejected_inputs: z.int().nullable().describe('How many it has removed so far. A dry run does not count them'),
    created_at: Timestamp,
    finished_at: Timestamp.nullable(),
    kafka_copies_until: Timestamp.describe("Until then, Surehook's topics may hold the data or an answer to it"),
  })
  .meta({ id: 'Erasure' });
export type Erasure = z.output<typeof Erasure>;
