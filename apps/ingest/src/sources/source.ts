import { Timestamp } from '#surehook/domain';
import { z } from 'zod';

export const Source = z
  .object({
    kind: z.enum(['event_store', 'outbox', 'topic']),
    name: z.string(),
    mode: z.enum(['cdc', 'poll']).nullable().describe('Null for a topic, and for an outbox that is abandoned'),
    state: z
      .enum(['starting', 'running', 'failing', 'stopped', 'abandoned'])
      .describe(
        '`stopped`: no relay reports on it. `abandoned`: it left the sources file, and its slot is still there',
      ),
    error: z.string().nullable().describe('What is wrong, with the cure; a line for each fault'),
    lag: z.number().nullable().describe('How far behind it is, in `lag_unit`; null when that is not known'),
    lag_unit: z.enum(['bytes', 'rows', 'records']),
    retained_wal_bytes: z.number().nullable().describe("What its slot keeps on its database's disk"),
    slot_lost_at: Timestamp.nullable().describe('When its slot, or its publication, was last found lost'),
    unmatched: z
      .object({
        count: z.int(),
        last: z
          .object({ id: z.string(), tenant_id: z.string(), type: z.string(), accepted_at: Timestamp })
          .nullable()
          .describe('Null if there is none, or its tenant was deleted'),
      })
      .describe(
        'Its events of the last 24 hours that matched no endpoint. The event store has those published over HTTP',
      ),
    checked_at: Timestamp.nullable(),
  })
  .meta({ id: 'Source' });

export type Source = z.output<typeof Source>;
