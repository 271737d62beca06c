import { EventType, printable, TenantId } from '#surehook/domain';
import { DELIVERY_STATUSES, EventDetails, eventFilters } from '#surehook/ledger';
import { Flag, pageQuery } from '#surehook/http';
import { duration } from '#surehook/runtime';
import { z } from 'zod';

export const Event = z
  .object({
    id: z.string(),
    type: z.string(),
    created: z.iso.datetime(),
    api_version: z.string(),
    sequence: z.int().describe("Its position in its tenant's feed: from 1, with no gaps"),
    subject: z.string().optional(),
    subject_version: z.int().optional(),
    test: z.literal(true).optional(),
    erased: z.literal(true).optional().describe('It was erased: it has no subject, and its `data` is null'),
    content_type: z.string().optional().describe('With it, `data` is a string that holds a document of this type'),
    details: EventDetails.optional().describe('Only with `details=true`. It is no part of a webhook'),
    data: z.unknown(),
  })
  .meta({ id: 'Event' });

export const EventPage = z.object({
  data: z.array(Event),
  has_more: z.boolean(),
  next_cursor: z.string().describe('Given on the last page too, to resume from'),
});

export const EventFilters = z.object({
  ...eventFilters,
  ...pageQuery,
  tenant_id: TenantId.optional().describe('The admin must give it, or `endpoint_id`'),
  original_id: printable(2048).optional().describe("The producer's own id, whether or not it had to be hashed"),
  after_sequence: z.coerce.number().int().min(0).optional(),
  before_sequence: z.coerce.number().int().min(1).optional(),
  type: z
    .union([EventType, z.array(EventType).max(100)])
    .optional()
    .describe('A type, or a prefix such as `invoice.*`. Repeat it for several'),
  status: z.enum(DELIVERY_STATUSES).optional().describe('With `endpoint_id`: where its delivery stands'),
  details: Flag.describe('Adds to each event what is stored beside its body'),
  order: z.enum(['asc', 'desc']).default('asc'),
  wait: duration
    .refine((ms) => ms <= 60_000, 'must be at most 60s')
    .optional()
    .describe('If there is no event yet, how long to wait for one, such as `30s`; at most `60s`'),
});
export type EventFilters = z.output<typeof EventFilters>;

export const EventOwner = z.object({
  tenant_id: TenantId.optional().describe('For the admin, when several tenants have an event with this id'),
});
export type EventOwner = z.output<typeof EventOwner>;
