import {
  Channel,
  DEAD_REASONS,
  EventType,
  HOLD_REASONS,
  Moment,
  printable,
  Tag,
  TenantId,
  Timestamp,
} from '#surehook/domain';
import { z } from 'zod';

export const DELIVERY_STATUSES = ['pending', 'succeeded', 'dead', 'cancelled'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export const Delivery = z
  .object({
    id: z.string(),
    tenant_id: z.string(),
    event_id: z.string(),
    endpoint_id: z.string(),
    type: z.string(),
    subject: z.string().nullable(),
    tags: z.array(z.string()).optional().describe('Absent if its event has none'),
    test: z.boolean(),
    erased: z.literal(true).optional().describe('Its event was erased, and is not sent again'),
    accepted_at: Timestamp,
    status: z.enum(DELIVERY_STATUSES),
    reason: z.enum(DEAD_REASONS).nullable().describe('Why it is dead'),
    waiting_on: z
      .enum([...HOLD_REASONS, 'retry', 'worker', 'reader'])
      .nullable()
      .describe(
        'While pending. `retry`: its next attempt is not due yet. `worker`: it is on its way or in flight. ' +
          '`reader`: its pull endpoint has not read it',
      ),
    waiting_for: z
      .string()
      .nullable()
      .describe('With `waiting_on: order`: the id of the delivery that is first in line'),
    attempt_count: z.int().describe('Over all its runs'),
    next_attempt_at: Timestamp.nullable().describe('When its retry is due, or a `Retry-After` ends if that is later'),
    last_attempt_at: Timestamp.nullable(),
    last_status_code: z.int().nullable(),
    last_error: z.string().nullable(),
    trace_id: z.string(),
  })
  .meta({ id: 'Delivery' });
export type Delivery = z.output<typeof Delivery>;

/** What events and their deliveries are both filtered by. */
export const eventFilters = {
  tenant_id: TenantId.optional(),
  endpoint_id: printable(255).optional().describe('The endpoint that it was owed to'),
  type: EventType.optional().describe('A type, or a prefix such as `invoice.*`'),
  subject: printable(255).optional(),
  channel: Channel.optional().describe('One of the channels that the event was published with'),
  tag: Tag.optional().describe('One of its tags'),
  since: Moment.optional().describe('Accepted at or after'),
  until: Moment.optional().describe('Accepted before'),
};

/** Spread into a query schema, with or without a `status`. */
export const deliveryFilters = {
  ...eventFilters,
  event_id: printable(2048).optional().describe("The event's id, or the producer's own where that was hashed"),
  search: printable(2048).optional().describe("A tag, an event's id, a subject or a delivery's id: all that has it"),
  reason: z.enum(DEAD_REASONS).optional().describe('Dead for this reason'),
};

export const DeliveryFilters = z.object({ ...deliveryFilters, status: z.enum(DELIVERY_STATUSES).optional() });
export type DeliveryFilters = z.output<typeof DeliveryFilters> & {
  test?: boolean;
  /** With false, endpoints whose dead letters were dismissed are left out. */
  dismissed?: boolean;
};

/** A place in the order of the delivery log. */
export const LogPosition = z.object({
  accepted_ms: z
    .int()
    .min(0)
    .max(2 ** 47),
  stream: z.int32(),
  sequence: z.int(),
  endpoint: z.int32(),
});
export type LogPosition = z.output<typeof LogPosition>;
