import { Moment, NewTenantId, printable, TenantId, Timestamp } from '#surehook/domain';
import { KEY_ROLES, pageQuery } from '#surehook/http';
import { z } from 'zod';
import { Description } from '../description';

const KeyRole = z.enum(KEY_ROLES);

export const NewKey = z
  .strictObject({
    role: KeyRole,
    tenant_id: NewTenantId.nullish().describe('A `publish` key with none may publish for every tenant'),
    endpoint_id: printable(255).nullish().describe("Confines a `read` key to this endpoint's events"),
    name: printable(255).nullish().describe('Who holds it, as the activity log will name them'),
    description: Description.nullish(),
    expires_at: Moment.refine((moment) => moment > new Date(), 'must be in the future').nullish(),
  })
  .refine(({ role, tenant_id, endpoint_id }) => tenant_id || endpoint_id || (role !== 'tenant' && role !== 'read'), {
    path: ['tenant_id'],
    error: 'is required for a tenant or read key',
  })
  .refine(({ role, tenant_id }) => !tenant_id || (role !== 'admin' && role !== 'support'), {
    path: ['tenant_id'],
    error: 'cannot be given for an admin or support key, which is for every tenant',
  })
  .refine(({ role, endpoint_id }) => !endpoint_id || role === 'read', {
    path: ['endpoint_id'],
    error: 'can be given only for a read key',
  });
export type NewKey = z.output<typeof NewKey>;

export const KeyFilters = z.object({
  tenant_id: TenantId.optional(),
  endpoint_id: printable(255).optional().describe('The keys that are confined to it. A tenant must give it'),
  ...pageQuery,
});
export type KeyFilters = z.output<typeof KeyFilters>;

export const Key = z
  .object({
    id: z.string(),
    role: KeyRole,
    tenant_id: z.string().nullable(),
    endpoint_id: z.string().nullable().describe('It reads the events of this endpoint, and nothing else'),
    name: z.string().nullable(),
    description: z.string().nullable(),
    expires_at: Timestamp.nullable(),
    last_used_at: Timestamp.nullable().describe('To within a minute'),
    session: z.boolean().describe('Made by a single sign-on, and deleted at sign-out'),
    created_at: Timestamp,
  })
  .meta({ id: 'Key' });
export type Key = z.output<typeof Key>;

export const CreatedKey = Key.extend({ key: z.string().describe('Shown this once') }).meta({ id: 'CreatedKey' });
export type CreatedKey = z.output<typeof CreatedKey>;
