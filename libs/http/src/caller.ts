import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Viewer } from '#surehook/domain';

/** A portal token acts as a `tenant` or `read` key. */
export type Role = 'admin' | 'publish' | 'tenant' | 'read';

export interface Caller extends Viewer {
  role: Role;
}

export type AuthenticatedRequest = FastifyRequest & { caller: Caller; filters: unknown };

export const Caller = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<AuthenticatedRequest>().caller,
);
