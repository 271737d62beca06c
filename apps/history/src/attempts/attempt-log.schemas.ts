import { Channel, EventType, Moment, parseAttemptId, Tag } from '#surehook/domain';
import { pageQuery } from '#surehook/http';
import { eventFilters } from '#surehook/ledger';
import { z } from 'zod';
import { Attempt } from '../deliveries/attempts';

export const LoggedAttempt = Attempt.extend({
  id: z.string(),
  tenant_id: z.string(),
  endpoint_id: z.string(),
  event_id: z.string(),
  delivery_id: z.string(),
  type: z.string(),
  test: z.boolean(),
}).meta({ id: 'LoggedAttempt' });
export type LoggedAttempt = z.output<typeof LoggedAttempt>;

export const AttemptPosition = z
  .string()
  .refine((id) => parseAttemptId(id) !== undefined, "must be an attempt's id")
  .transform((id) => parseAttemptId(id)!);

export const EndpointAttemptFilters = z.object({
  status: z.enum(['succeeded', 'failed']).optional(),
  status_class: z.enum(['none', '1xx', '2xx', '3xx', '4xx', '5xx']).optional().describe('`none`: no answer came'),
  type: z
    .union([EventType, z.array(EventType).max(100)])
    .transform((types) => [types].flat())
    .optional()
    .describe('A type, or a prefix such as `invoice.*`. Repeat it for several'),
  channel: Channel.optional().describe('One of the channels that the event was published with'),
  tag: Tag.optional().describe("One of the event's tags"),
  since: Moment.optional().describe('Started at or after'),
  until: Moment.optional().describe('Started before'),
  order: z.enum(['asc', 'desc']).default('desc'),
  after: AttemptPosition.optional().describe('The id of an attempt: those that follow it in this `order`'),
  ...pageQuery,
});
export type EndpointAttemptFilters = z.output<typeof EndpointAttemptFilters>;

export const EventAttemptFilters = EndpointAttemptFilters.extend({
  tenant_id: eventFilters.tenant_id,
  endpoint_id: eventFilters.endpoint_id,
});
export type EventAttemptFilters = z.output<typeof EventAttemptFilters>;
