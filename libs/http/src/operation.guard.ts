import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Authenticator } from './authenticator';
import { BodyReader } from './body-reader';
import { type AuthenticatedRequest, requireRole, whereFrom } from './caller';
import { operationOf, rolesOf } from './operation';
import { NotFound, validate } from '#surehook/domain';

const NO_PARAMETERS = z.strictObject({});
const MAX_BODY_MIB = 0.5;

/** Lets a request reach an operation only with a key that may call it and parameters that it knows. Only then is its body read. */
@Injectable()
export class OperationGuard implements CanActivate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly bodies: BodyReader,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const operation = operationOf(context.getHandler());
    if (!operation) return true;
    const http = context.switchToHttp();
    const request = http.getRequest<AuthenticatedRequest>();
    // The address is read first: it is gone once the client has hung up.
    request.caller = Object.assign(
      whereFrom(request),
      await this.authenticator.identify(request.headers.authorization),
    );
    requireRole(request.caller, rolesOf(operation));
    // Nothing stored has a NUL in its id, and Postgres would refuse to look for one.
    if (Object.values(request.params as object).some((id) => id.includes('\0'))) throw new NotFound('id');
    request.filters = validate(operation.query ?? NO_PARAMETERS, request.query);
    if (operation.body) {
      const response = http.getResponse<FastifyReply>().raw;
      request.body = await this.bodies.read(
        request.raw,
        response,
        operation.maxBodyMib ?? MAX_BODY_MIB,
        request.caller.tenantId,
      );
    }
    return true;
  }
}
