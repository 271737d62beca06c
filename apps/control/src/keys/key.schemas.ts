import { NewTenantId, TenantId, Timestamp } from '#surehook/domain';
import { pageQuery } from '#surehook/http';
import { z } from 'zod';
import { Description } from '../description';

const KeyRole = z.enum(['publish', 'tenant', 'read']);

export const NewKey = z
  .strictObject({
    role: KeyRole,
    tenant_id: NewTenantId.nullish().describe('A `publish` key with none may publish for every tenant'),
    description: Description.nullish(),
  })
  .refine(({ role, tenant_id }) => role === 'publish' || tenant_id, {
    path: ['tenant_id'],
    error: 'is required for a tenant or read key',
  });
export type NewKey = z.output<typeof NewKey>;

export const KeyFilters = z.object({ tenant_id: TenantId.optional(), ...pageQuery });
export type KeyFilters = z.output<typeof KeyFilters>;

export const Key = z
  .object({
    id: z.string(),
    role: KeyRole,
    tenant_id: z.string().nullable(),
    description: z.string().nullable(),
    created_at: Timestamp,
  })
  .meta({ id: 'Key' });
export type Key = z.output<typeof Key>;

export const CreatedKey = Key.extend({ key: z.string().describe('Shown this once') }).meta({ id: 'CreatedKey' });
export type CreatedKey = z.output<typeof CreatedKey>;
