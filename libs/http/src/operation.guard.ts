import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Authenticator } from './authenticator';
import type { AuthenticatedRequest, Role } from './caller';
import { ACCESS, operationOf } from './operation';
import { Forbidden, NotFound } from './refusals';
import { validate } from './validate';

const NO_PARAMETERS = z.strictObject({});

/** Lets a request reach an operation only with a key that may call it and parameters that it knows. */
@Injectable()
export class OperationGuard implements CanActivate {
  constructor(private readonly authenticator: Authenticator) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const operation = operationOf(context.getHandler());
    if (!operation) return true;
    const request = context.switchToHttp().getRequest<AuthenticatedRequest>();
    request.caller = await this.authenticator.identify(request.headers.authorization);
    const roles: Role[] = ACCESS[operation.access];
    if (!roles.includes(request.caller.role)) {
      throw new Forbidden('forbidden', `A ${request.caller.role} key may not do this; it takes: ${roles.join(', ')}`);
    }
    // Nothing stored has a NUL in its id, and Postgres would refuse to look for one.
    if (Object.values(request.params as object).some((id) => id.includes('\0'))) throw new NotFound('id');
    request.filters = validate(operation.query ?? NO_PARAMETERS, request.query);
    return true;
  }
}
