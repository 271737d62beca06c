import { createContext, use } from 'react';
import type { Caller } from '../api/types';
import { useFilter } from '../ui/filters';

export const CallerContext = createContext<Caller | undefined>(undefined);

export interface Session {
  isAdmin: boolean;
  mayWrite: boolean;
  /** The caller's own tenant; for the admin, the one in the page's filter, if any. */
  tenantId?: string;
}

export function useSession(): Session {
  const { role, tenant_id } = use(CallerContext)!;
  const [named] = useFilter('tenant');
  return { isAdmin: role === 'admin', mayWrite: role !== 'read', tenantId: tenant_id ?? named };
}
