import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { Tenant } from '../api/types';
import { useAction } from '../api/use-action';
import { TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';

/** The limits that are a tenant's own, in a few words. */
export function describeLimits({ limits: { events_per_second, max_endpoints } }: Tenant): string {
  const own = [
    events_per_second !== null && `${events_per_second.toLocaleString('en')}/s`,
    max_endpoints !== null && `${max_endpoints.toLocaleString('en')} endpoint${max_endpoints === 1 ? '' : 's'}`,
  ];
  return own.filter(Boolean).join(', ') || 'Default';
}

export function LimitsDialog({ tenant, onClose }: { tenant: Tenant; onClose: () => void }): ReactNode {
  const queries = useQueryClient();
  const save = useAction({
    async mutationFn({ text, isChanged }: Filled) {
      // The route replaces all details, and those in the list may be old.
      const { name, metadata, limits } = await answer(api.GET('/v1/tenants/{id}', byId(tenant.id)));
      for (const limit of ['events_per_second', 'max_endpoints'] as const) {
        const field = `limits.${limit}`;
        if (isChanged(field)) limits[limit] = text(field) ? Number(text(field)) : null;
      }
      await api.PUT('/v1/tenants/{id}', { ...byId(tenant.id), body: { name, metadata, limits } });
      await queries.invalidateQueries({ queryKey: ['tenants'] });
    },
    onSuccess: onClose,
  });
  const field = (limit: keyof Tenant['limits']) =>
    ({
      name: `limits.${limit}`,
      type: 'number',
      placeholder: "The install's default",
      initial: tenant.limits[limit],
    }) as const;
  return (
    <FormDialog title={`Limits of ${tenant.id}`} button={{ children: 'Save' }} action={save} onClose={onClose}>
      <TextField
        {...field('events_per_second')}
        label="Events a second"
        hint="Past this, a publish over HTTP gets 429. Kafka and outboxes are not limited."
        min={0.001}
        step="any"
      />
      <TextField
        {...field('max_endpoints')}
        label="Endpoints"
        hint={`It has ${tenant.endpoint_count}. A lower limit removes none of them.`}
        min={0}
      />
    </FormDialog>
  );
}
