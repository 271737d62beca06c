import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Viewer } from '#surehook/domain';
import type { RequestIdentity } from './keyed-requests';

/** A portal token acts as a `tenant` or `read` key. */
export type Role = 'admin' | 'publish' | 'tenant' | 'read';

export interface Caller extends Viewer {
  role: Role;
  /** For a POST with an `Idempotency-Key`. What is named after its `id` is made once, even across a crash. */
  request?: RequestIdentity;
}

export type AuthenticatedRequest = FastifyRequest & { caller: Caller; filters: unknown };

export const Caller = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<AuthenticatedRequest>().caller,
);
