import { NewTenantId, printable, TenantId, Timestamp } from '#surehook/domain';
import { pageQuery } from '#surehook/http';
import { z } from 'zod';
import { durationBetween } from '../bounded-duration';
import { Description } from '../description';

const MAX_METADATA_KEYS = 50;

export const TenantPath = z.object({ id: NewTenantId });

const Limits = z.strictObject({
  events_per_second: z
    .number()
    .min(0.001)
    .max(1_000_000)
    .nullable()
    .default(null)
    .describe('New events over HTTP; past it a publish gets 429. Null for `SUREHOOK_MAX_EVENTS_PER_SECOND`'),
  max_endpoints: z.int().min(0).max(10_000).nullable().default(null).describe('Null for `SUREHOOK_MAX_ENDPOINTS`'),
});
export const DEFAULT_LIMITS = Limits.parse({});

const Name = printable(255).nullable();
const Metadata = z
  .record(printable(255), Description)
  .refine((pairs) => Object.keys(pairs).length <= MAX_METADATA_KEYS, `must have at most ${MAX_METADATA_KEYS} keys`)
  .nullable()
  .describe('Text of your own, which Surehook only keeps');

export const TenantChange = z.strictObject({
  name: Name.optional(),
  metadata: Metadata.optional(),
  limits: Limits.nullish().describe('Replaced whole if given, and kept if not. Null restores the defaults'),
  uid: NewTenantId.nullish().describe('Your own name for it, which may change. Kept if it is not given'),
  alias: NewTenantId.optional().describe(
    'A second id, such as the one it had in another system. Kept if it is not given',
  ),
});
export type TenantChange = z.output<typeof TenantChange>;

export const TenantDetails = TenantChange.extend({ name: Name.default(null), metadata: Metadata.default(null) });
export type TenantDetails = z.output<typeof TenantDetails>;

export const TenantFilters = z.object({
  search: printable(255).optional().describe('Part of the id, the name, the uid or the alias, in any case'),
  sort: z.enum(['id', 'alias']).default('id').describe('By `alias`, the id stands in for a tenant that has none'),
  order: z.enum(['asc', 'desc']).default('asc'),
  after: TenantId.optional().describe('Starts after this id or alias, whether or not a tenant has it'),
  ...pageQuery,
});
export type TenantFilters = z.output<typeof TenantFilters>;

export const Tenant = z
  .object({
    id: z.string(),
    alias: z.string().nullable(),
    uid: z.string().nullable(),
    name: z.string().nullable(),
    metadata: z.record(z.string(), z.string()).nullable(),
    limits: z
      .object({ events_per_second: z.number().nullable(), max_endpoints: z.int().nullable() })
      .describe("Its own. Null stands for the install's default"),
    endpoint_count: z.int(),
    last_sequence: z.int().describe('How many events it has ever had'),
    last_accepted_at: Timestamp.nullable(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: 'Tenant' });
export type Tenant = z.output<typeof Tenant>;

export const PortalLinkRequest = z.strictObject({
  lifetime: durationBetween('1s', '7d').prefault('1h'),
  read_only: z.boolean().default(false).describe('Acts as a `read` key, not as a `tenant` key'),
  actor: printable(255).optional().describe('Who gets the link, as the activity log will name them'),
  create_tenant: z.boolean().default(true).describe('With false, a tenant that is new or was erased gives 404'),
});
export type PortalLinkRequest = z.output<typeof PortalLinkRequest>;

export const PortalLink = z
  .object({ url: z.string(), token: z.string(), expires_at: Timestamp })
  .meta({ id: 'PortalLink' });
export type PortalLink = z.output<typeof PortalLink>;
