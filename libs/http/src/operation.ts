import { applyDecorators, createParamDecorator, HttpCode, SetMetadata, UseInterceptors } from '@nestjs/common';
import type { z } from 'zod';
import type { AuthenticatedRequest, Role } from './caller';
import { IdempotencyInterceptor } from './idempotency.interceptor';
import { readJson, validate } from '#surehook/domain';

/** Who may call a route. Seeing a secret counts as writing. */
export const ACCESS = {
  admin: ['admin'],
  /** Reads across tenants. */
  operator: ['admin', 'support'],
  publish: ['admin', 'publish'],
  write: ['admin', 'tenant'],
  /** Replays and enables. */
  recover: ['admin', 'support', 'tenant'],
  read: ['admin', 'support', 'tenant', 'read'],
} satisfies Record<string, Role[]>;

export interface Operation {
  /** The OpenAPI operation id, such as `createEndpoint`. */
  id: string;
  summary: string;
  description?: string;
  access: keyof typeof ACCESS;
  /** A notice's link may call it too. It must then show and change nothing beyond `caller.endpointId`. */
  forNotices?: true;
  /** A key that is confined to an endpoint may call it too. It must then show only the events owed to that endpoint. */
  forReaders?: true;
  /** Its fields; any other parameter is refused. */
  query?: z.ZodObject;
  /** Request headers that it takes, each with what it does. */
  headers?: Record<string, string>;
  body?: z.ZodType;
  /** Half a MiB unless given. Parsed, a body can take twenty times its size in memory. */
  maxBodyMib?: number;
  /** 200 unless given. */
  status?: number;
  /** Other statuses of success, with the same answer (none for 204), and when each is given. */
  otherStatuses?: Record<number, string>;
  answer?: z.ZodType;
  /** The media type of an answer that is not JSON. */
  textAnswer?: string;
}

const OPERATION = Symbol('operation');

/** Declares a route of the API once, for the guard, the parsers and the OpenAPI document. */
export function Operation(operation: Operation): MethodDecorator {
  const query = operation.query?.strict();
  return applyDecorators(
    SetMetadata(OPERATION, { ...operation, query }),
    HttpCode(operation.status ?? 200),
    ...(keepsAnswers(operation) ? [UseInterceptors(IdempotencyInterceptor)] : []),
  );
}

/** Every POST takes `Idempotency-Key`. One that names that header in its `headers` sees to it in a way of its own. */
export function keepsAnswers(operation: Operation): boolean {
  return operation.headers?.['Idempotency-Key'] === undefined;
}

export function rolesOf({ access, forNotices, forReaders }: Operation): Role[] {
  const roles: Role[] = [...ACCESS[access]];
  if (forNotices) roles.push('notice');
  if (forReaders) roles.push('reader');
  return roles;
}

export function operationOf(handler: object): Operation | undefined {
  return Reflect.getOwnMetadata(OPERATION, handler);
}

/** The body, checked against the operation's schema. No body reads as `{}`. Nest's `@Body()` gives the raw bytes. */
export const Parsed = createParamDecorator((_, context) => {
  const bytes = context.switchToHttp().getRequest<AuthenticatedRequest>().body as Buffer;
  return validate(operationOf(context.getHandler())!.body!, bytes.length ? readJson(bytes).value : {});
});

/** The query, checked against the operation's schema. */
export const Filters = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<AuthenticatedRequest>().filters,
);
