import { Channel, EventId, EventType, Moment, printable, TenantId, Timestamp } from '#surehook/domain';
import { pageQuery } from '#surehook/http';
import { z } from 'zod';
import { INCLUDES } from '#surehook/ledger';

const ReplayStatus = z.enum(['running', 'done', 'cancelled']);

export const NewReplay = z
  .strictObject({
    endpoint_id: printable(255),
    tenant_id: TenantId.optional(),
    include: z
      .enum(INCLUDES)
      .default('dead')
      .describe(
        '`dead`: dead letters. `failed`: those, and deliveries that wait for a retry. ' +
          '`undelivered`: all that is owed and has not succeeded, even if it was cancelled. ' +
          '`missing`: what it subscribes to and was never sent, since it was disabled or did not exist. ' +
          '`succeeded`: what it has received. `owed`: all that it was owed. ' +
          '`all`: every event that the endpoint was owed or subscribes to, even from before it existed',
      ),
    since: Moment.optional().describe('Events accepted at or after this time'),
    until: Moment.optional().describe('Events accepted before this time'),
    type: EventType.optional().describe('An event type, or a pattern such as `invoice.*`'),
    channel: Channel.optional().describe('Events that were published with this channel'),
    event_id: EventId.optional().describe('This event alone. With `all`, it need not have been owed to the endpoint'),
    dry_run: z.boolean().default(false).describe('Only count'),
  })
  .refine(({ since, until }) => !since || !until || since <= until, {
    path: ['until'],
    error: 'must not be before since',
  });
export type NewReplay = z.output<typeof NewReplay>;

export const ReplayFilters = z.object({
  ...pageQuery,
  tenant_id: TenantId.optional(),
  endpoint_id: printable(255).optional(),
  status: ReplayStatus.optional(),
});
export type ReplayFilters = z.output<typeof ReplayFilters>;

export const Replay = z
  .object({
    id: z.string().nullable().describe('Null for a dry run'),
    tenant_id: z.string(),
    endpoint_id: z.string(),
    include: z.enum(INCLUDES),
    type: z.string().nullable(),
    channel: z.string().nullable(),
    event_id: z.string().nullable(),
    since: Timestamp.nullable(),
    until: Timestamp.nullable(),
    dry_run: z.boolean(),
    status: ReplayStatus,
    total: z.int().describe('Corrected at the end, if deliveries changed their status before their turn'),
    counting: z.boolean().describe('The replay is large, and `total` is only what has been counted so far'),
    succeeded: z.int(),
    failed: z.int().describe('Dead again, or cancelled'),
    created_at: Timestamp,
    finished_at: Timestamp.nullable(),
  })
  .meta({ id: 'Replay' });
export type Replay = z.output<typeof Replay>;
