import type { ReactNode } from 'react';
import { useEndpointChoices } from '../api/queries';
import { useSession } from '../shell/session';
import { SelectFilter, TextFilter } from '../ui/filters';

/** The admin names a tenant first; a tenant chooses among its own. */
export function EndpointFilter(): ReactNode {
  const { isAdmin, tenantId } = useSession();
  const endpoints = useEndpointChoices(tenantId);
  return (
    <>
      {isAdmin && <TextFilter name="tenant" label="Tenant id" />}
      <SelectFilter name="endpoint" label="Endpoint" of={{ '': 'All endpoints', ...endpoints }} />
    </>
  );
}
