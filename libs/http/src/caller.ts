import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Invalid, NotFound } from '#surehook/domain';

/** A portal token acts as a `tenant` or `read` key. */
export type Role = 'admin' | 'publish' | 'tenant' | 'read';

export interface Caller {
  role: Role;
  /** Absent for the admin, and for a publish key that may publish for all. */
  tenantId?: string;
}

export type AuthenticatedRequest = FastifyRequest & { caller: Caller; filters: unknown };

export const Caller = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<AuthenticatedRequest>().caller,
);

/** The tenant that a request is confined to: the key's own, the one named, or for the admin none. */
export function tenantScope(caller: Caller, named?: string): string | undefined {
  if (named !== undefined && !maySee(caller, named)) throw new NotFound('tenant');
  return caller.tenantId ?? named;
}

export function requireTenant(caller: Caller, named?: string): string {
  const tenantId = tenantScope(caller, named);
  if (tenantId === undefined) throw Invalid.field('tenant_id', 'is required');
  return tenantId;
}

export function maySee(caller: Caller, tenantId: string): boolean {
  return caller.tenantId === undefined || caller.tenantId === tenantId;
}
