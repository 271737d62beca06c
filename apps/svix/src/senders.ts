import { Unavailable } from '#surehook/domain';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Send } from './native-api';

/** Gives the way to Surehook's own API for one request. It passes on the caller's key and address, for the activity log. */
export type Sender = (incoming: FastifyRequest) => Send;

/** Longer than a replay takes to count its deliveries. */
const TIMEOUT_MS = 120_000;

function passedOn({ headers }: FastifyRequest): Record<string, string> {
  const given = ['authorization', 'traceparent', 'x-forwarded-for'].map((name) => [name, headers[name]]);
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** For a process that has every route itself. */
export function inProcess(fastify: FastifyInstance): Sender {
  return (incoming) => async (request) => {
    const headers = { ...request.headers, ...passedOn(incoming) };
    const answer = await fastify.inject({ ...request, headers, remoteAddress: incoming.ip });
    return {
      status: answer.statusCode,
      text: answer.body,
      retryAfter: answer.headers['retry-after'] as string | undefined,
    };
  };
}

export function throughGateway(gatewayUrl: string): Sender {
  return (incoming) =>
    async ({ method, url, headers, body }) => {
      const forwarded = [incoming.headers['x-forwarded-for'] ?? [], incoming.ip].flat().join(', ');
      try {
        const answer = await fetch(gatewayUrl + url, {
          method,
          body,
          headers: { ...headers, ...passedOn(incoming), 'x-forwarded-for': forwarded },
          redirect: 'manual',
          signal: AbortSignal.timeout(TIMEOUT_MS),
        });
        return {
          status: answer.status,
          text: await answer.text(),
          retryAfter: answer.headers.get('retry-after') ?? undefined,
        };
      } catch (error) {
        const cause = (error as { cause?: { code?: string } }).cause?.code ?? (error as Error).name;
        throw new Unavailable('unavailable', `Ingest cannot reach the gateway (${cause}); check SUREHOOK_GATEWAY_URL`);
      }
    };
}
