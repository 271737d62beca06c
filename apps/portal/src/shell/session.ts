import { createContext, use } from 'react';
import type { Caller } from '../api/types';
import { useFilter } from '../ui/filters';

export const CallerContext = createContext<Caller | undefined>(undefined);

export interface Session {
  isAdmin: boolean;
  /** An admin or a support agent, who sees every tenant. */
  isOperator: boolean;
  mayWrite: boolean;
  /** May replay and enable. */
  mayRecover: boolean;
  /** The caller's own tenant; for an operator, the one in the page's filter, if any. */
  tenantId?: string;
}

export function useSession(): Session {
  const { role, tenant_id } = use(CallerContext)!;
  const [named] = useFilter('tenant');
  return {
    isAdmin: role === 'admin',
    isOperator: role === 'admin' || role === 'support',
    mayWrite: role === 'admin' || role === 'tenant',
    mayRecover: role !== 'read',
    tenantId: tenant_id ?? named,
  };
}
