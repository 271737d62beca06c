import type { ReactNode } from 'react';
import { useEndpointChoices } from '../api/queries';
import { useSession } from '../shell/session';
import { abbreviateOptions } from '../text/abbreviate';
import { SelectFilter, TextFilter } from '../ui/filters';

/** The admin names a tenant first; a tenant chooses among its own. */
export function EndpointFilter(): ReactNode {
  const { isOperator, tenantId } = useSession();
  const endpoints = abbreviateOptions(useEndpointChoices(tenantId));
  return (
    <>
      {isOperator && <TextFilter name="tenant" label="Tenant id" />}
      <SelectFilter name="endpoint" label="Endpoint" className="wide" of={{ '': 'All endpoints', ...endpoints }} />
    </>
  );
}
