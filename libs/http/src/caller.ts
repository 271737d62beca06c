import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Forbidden, type Viewer } from '#surehook/domain';
import type { RequestIdentity } from './keyed-requests';

export const KEY_ROLES = ['admin', 'support', 'publish', 'tenant', 'read'] as const;
export type KeyRole = (typeof KEY_ROLES)[number];

/**
 * A portal link acts as a `tenant` or `read` key. The one in a mailed notice has a role of its own. So has a `read` key
 * that is confined to an endpoint, which keeps it off every route that does not ask for it.
 */
export type Role = KeyRole | 'notice' | 'reader';

export interface Caller extends Viewer {
  role: Role;
  /** Who it is: a key's name or else its id, a link's actor, or `admin` for the admin key. */
  actor: string;
  /** Absent for the admin key and for portal links, which are not stored. */
  keyId?: string;
  /** For a portal link that can be ended by itself. `expiresAt` is in seconds. */
  link?: { id: string; expiresAt: number };
  /** The address that connected, and the `X-Forwarded-For` that it sent. */
  ip?: string;
  forwardedFor?: string;
  /** For a POST with an `Idempotency-Key`. What is named after its `id` is made once, even across a crash. */
  request?: RequestIdentity;
}

export type AuthenticatedRequest = FastifyRequest & { caller: Caller; filters: unknown };

export function requireRole({ role }: Caller, roles: readonly Role[]): void {
  if (roles.includes(role)) return;
  if (role === 'reader')
    throw new Forbidden('forbidden', "This key may only read its endpoint's events, at GET /v1/events");
  throw new Forbidden('forbidden', `The role ${role} may not do this; it takes: ${roles.join(', ')}`);
}

/** Proxies add to the header's end, so the end is what is kept of a long one. */
export function whereFrom({ ip, headers }: FastifyRequest): Pick<Caller, 'ip' | 'forwardedFor'> {
  const forwarded = headers['x-forwarded-for'] as string | undefined;
  return { ip, forwardedFor: forwarded?.slice(-255).replace(/[^ -~]/g, '?') };
}

export const Caller = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<AuthenticatedRequest>().caller,
);
