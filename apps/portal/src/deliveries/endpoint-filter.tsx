import type { ReactNode } from 'react';
import { useEndpointChoices } from '../api/queries';
import { useSession } from '../shell/session';
import { abbreviateAll } from '../text/abbreviate';
import { SelectFilter, TextFilter } from '../ui/filters';

/** The admin names a tenant first; a tenant chooses among its own. */
export function EndpointFilter(): ReactNode {
  const { isOperator, tenantId } = useSession();
  const endpoints = abbreviateAll(useEndpointChoices(tenantId), 40);
  return (
    <>
      {isOperator && <TextFilter name="tenant" label="Tenant id" />}
      <SelectFilter name="endpoint" label="Endpoint" className="wide" of={{ '': 'All endpoints', ...endpoints }} />
    </>
  );
}
