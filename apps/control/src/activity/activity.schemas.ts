import { Moment, printable, TenantId, Timestamp } from '#surehook/domain';
import { pageQuery } from '#surehook/http';
import { z } from 'zod';

export const ActivityFilters = z.object({
  tenant_id: TenantId.optional(),
  endpoint_id: printable(255).optional(),
  actor: printable(255).optional(),
  action: printable(255).optional().describe('Such as `endpoint.updated`'),
  since: Moment.optional().describe('At or after this time'),
  until: Moment.optional().describe('Before this time'),
});
export type ActivityFilters = z.output<typeof ActivityFilters>;

export const ActivityQuery = ActivityFilters.extend(pageQuery);
export type ActivityQuery = z.output<typeof ActivityQuery>;

export const ActivityEntry = z
  .object({
    id: z.string(),
    at: Timestamp,
    actor: z
      .string()
      .describe(
        "A key's name, a link's actor, a signed-in address, or `surehook`. A tenant sees `operator` for operators",
      ),
    role: z.string().describe("The actor's role, or `surehook`. A tenant sees `operator` for operators"),
    ip: z.string().nullable().describe('The address that connected to Surehook, which may be that of a proxy'),
    forwarded_for: z
      .string()
      .nullable()
      .describe('The `X-Forwarded-For` header. Only the addresses that your own proxies added at its end are certain'),
    action: z.string(),
    tenant_id: z.string().nullable(),
    endpoint_id: z.string().nullable(),
    target_id: z
      .string()
      .nullable()
      .describe('The key, event type, delivery, replay or other thing that it was done to'),
    changes: z
      .record(z.string(), z.object({ before: z.unknown(), after: z.unknown() }))
      .describe('By field. A secret reads `[hidden]`'),
  })
  .meta({ id: 'ActivityEntry' });
export type ActivityEntry = z.output<typeof ActivityEntry>;
