import { type DynamicModule, Global, Module, type Provider, type Type } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { Health } from '#surehook/runtime';
import { register } from 'prom-client';
import { AdminKeys } from './admin-keys';
import { Authenticator } from './authenticator';
import { BodyReader } from './body-reader';
import { Credentials } from './credentials';
import { KeyedRequests } from './keyed-requests';
import { OperationGuard } from './operation.guard';
import { PortalLinks } from './portal-links';
import { ProblemFilter, sendProblem } from './problem.filter';
import { Status, StatusController } from './status.controller';

/** What every process answers, even one with no route of the API. */
@Module({ controllers: [StatusController], providers: [{ provide: APP_FILTER, useClass: ProblemFilter }] })
export class StatusModule {
  /** Without `shared`, it tells of this process alone. */
  static with(shared?: Status): DynamicModule {
    const useFactory = (health: Health): Status =>
      shared ?? { faults: () => health.faults(), metrics: () => register.metrics() };
    return { module: StatusModule, providers: [{ provide: Status, inject: [Health], useFactory }] };
  }
}

@Global()
@Module({
  providers: [AdminKeys, BodyReader, Authenticator, PortalLinks, { provide: APP_GUARD, useClass: OperationGuard }],
  exports: [AdminKeys, Authenticator, PortalLinks],
})
export class HttpModule {
  static with(credentials: Type<Credentials>, keyedRequests: Provider): DynamicModule {
    return {
      module: HttpModule,
      providers: [{ provide: Credentials, useClass: credentials }, keyedRequests],
      exports: [KeyedRequests],
    };
  }
}

export function createHttpAdapter(): FastifyAdapter {
  const adapter = new FastifyAdapter({
    requestTimeout: 60_000,
    // A tenant id of 255 characters, each of up to three percent-encoded bytes.
    routerOptions: { maxParamLength: 255 * 9 },
    frameworkErrors: (error: unknown, _request: unknown, reply: Parameters<typeof sendProblem>[1]) =>
      sendProblem(error, reply),
  });
  // Bodies are left to `BodyReader`.
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']) {
    adapter.getInstance().addHttpMethod(method, { hasBody: false, overrideExisting: true });
  }
  return adapter;
}
