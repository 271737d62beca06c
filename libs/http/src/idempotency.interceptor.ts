import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { Conflict, printable, Refusal, Unavailable, validate } from '#surehook/domain';
import { pause } from '#surehook/runtime';
import type { FastifyReply } from 'fastify';
import { hash } from 'node:crypto';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { z } from 'zod';
import { AdminKeys } from './admin-keys';
import type { AuthenticatedRequest } from './caller';
import { type Claim, type KeyedRequest, KeyedRequests } from './keyed-requests';

export const IdempotencyHeader = z.object({ 'idempotency-key': printable(255).optional() });

const POLL_MS = 100;

interface Answer {
  status: number;
  body: unknown;
}

/** Makes a POST take effect once for its `Idempotency-Key`, and gives each repeat the first answer. */
@Injectable()
export class IdempotencyInterceptor implements NestInterceptor {
  constructor(
    private readonly requests: KeyedRequests,
    private readonly adminKeys: AdminKeys,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const http = context.switchToHttp();
    const request = http.getRequest<AuthenticatedRequest>();
    if (request.method !== 'POST') return next.handle();
    const key = validate(IdempotencyHeader, request.headers)['idempotency-key'];
    if (key === undefined) return next.handle();
    return from(this.once(key, request, http.getResponse(), () => lastValueFrom(next.handle())));
  }

  private async once(
    key: string,
    request: AuthenticatedRequest,
    reply: FastifyReply,
    act: () => Promise<unknown>,
  ): Promise<unknown> {
    const route = request.routeOptions.url!;
    // Callers share a key only if they see the same things, and the guard has already let this one onto the route.
    const { tenantId, endpointId } = request.caller;
    const scope = endpointId === undefined ? tenantId : [tenantId, endpointId];
    const scopedKey = JSON.stringify([scope, route, request.params, key]);
    const resource = (request.params as { id?: string }).id;
    const keyed = {
      route,
      resource,
      key: hash('sha256', scopedKey),
      bodyHash: hash('sha256', (request.body as Buffer) ?? ''),
    };

    const claim = await this.awaitTurn(keyed);
    if (claim.kind === 'other_body') {
      throw new Conflict('idempotency_conflict', 'This Idempotency-Key was used for a request with another body');
    }
    if (claim.kind === 'answered') {
      const answer = await this.adminKeys.open<Answer>(scopedKey, claim.answer);
      if (!answer) {
        throw new Conflict(
          'idempotency_conflict',
          'This request took effect, but its answer went with the old admin key',
        );
      }
      void reply.status(answer.status).header('idempotent-replayed', 'true');
      return answer.body;
    }
    request.caller = { ...request.caller, request: claim.identity };
    const body = await act().catch(async (error: unknown) => {
      const didNothing = error instanceof Refusal && !(error instanceof Unavailable) && !claim.identity.isResumed;
      await (didNothing ? this.requests.forget(keyed) : this.requests.release(keyed));
      throw error;
    });
    // An answer can hold a signing secret or an API key, and must not give it away to a reader of the database.
    await this.requests.keepAnswer(keyed, await this.adminKeys.seal(scopedKey, { status: reply.statusCode, body }));
    return body;
  }

  private async awaitTurn(keyed: KeyedRequest): Promise<Exclude<Claim, { kind: 'under_way' }>> {
    for (; ; await pause(POLL_MS)) {
      const claim = await this.requests.claim(keyed);
      if (claim.kind !== 'under_way') return claim;
    }
  }
}
