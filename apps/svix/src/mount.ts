import { JsonText, type JsonPart, readJson, writeJson } from '#surehook/domain';
import { type Authenticator, type BodyReader, type Caller } from '#surehook/http';
import type { Health } from '#surehook/runtime';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from 'fastify';
import { hash } from 'node:crypto';
import { notImplemented, toSvixError } from './errors';
import { NativeApi } from './native-api';
import { ROUTES } from './operations';
import { readBody, readQuery } from './read-input';
import { type Call, type Route, WithStatus } from './route';
import { inProcess, type Sender, throughGateway } from './senders';

const PREFIX = '/api/v1';
/** A payload may have 1 MiB, and takes more as the string of a raw payload. */
const MAX_BODY_MIB = 4;
const NO_BODY = { text: '{}', value: {} };

export interface Host {
  fastify: FastifyInstance;
  authenticator: Authenticator;
  bodies: BodyReader;
  health: Health;
  /** `POST /v1/events?find_tenant=true`, as a call: a second HTTP request would double the cost of a message. */
  publish(caller: Caller, fields: object, data: JsonPart, traceparent?: string): Promise<{ accepted_at: Date }>;
  /** Where the rest of Surehook's API is, unless this process has it. */
  gatewayUrl?: string;
}

/** Adds Svix's routes to a server that has not started yet. */
export function mountSvixApi(host: Host): void {
  const { fastify, gatewayUrl } = host;
  const sender = gatewayUrl ? throughGateway(gatewayUrl) : inProcess(fastify);
  // Svix's older SDKs end each path with a slash.
  const add = (method: RouteOptions['method'], path: string, handler: RouteOptions['handler']): void => {
    for (const url of [PREFIX + path, `${PREFIX}${path}/`]) fastify.route({ method, url, handler });
  };
  for (const route of ROUTES) {
    add(route.method, route.path, (request, reply) =>
      answer(route, host, sender, request, reply).catch((error) => refuse(reply, error)),
    );
  }
  add('GET', '/health/ping', (_, reply) => reply.status(204).send());
  add('GET', '/health', async (_, reply) => {
    const isWell = Object.keys(await host.health.faults()).length === 0;
    const part = { status: isWell ? 'ok' : 'error' };
    return reply.status(isWell ? 200 : 500).send({ database: part, queue: part, cache: part });
  });
  fastify.all(`${PREFIX}/*`, ({ method, url }, reply) => refuse(reply, notImplemented(`${method} ${pathOf(url)}`)));
}

const pathOf = (url: string): string => url.split('?', 1)[0]!;

async function answer(
  route: Route,
  host: Host,
  sender: Sender,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const { method, url, headers } = request;
  // Each call to Surehook's API checks the key's rights. This keeps a stranger from having a body read.
  const caller = await host.authenticator.identify(headers.authorization);
  const hasBody = method === 'POST' || method === 'PUT' || method === 'PATCH';
  const bytes = hasBody ? await host.bodies.read(request.raw, reply.raw, MAX_BODY_MIB, caller.tenantId) : undefined;
  const { text, value } = bytes?.length ? readJson(bytes) : NO_BODY;
  const key = method === 'POST' && headers['idempotency-key'];
  const result = await route.answer({
    names: request.params as Call['names'],
    query: (schema) => readQuery(schema, request.query as object),
    body: (schema) => readBody(schema, value),
    text,
    onceKey: key ? hash('sha256', `${pathOf(url)} ${key}`) : undefined,
    api: new NativeApi(sender(request)),
    publish: (fields, data) => host.publish(caller, fields, data, headers.traceparent as string | undefined),
  });
  if (result === undefined) return reply.status(204).send();
  const { status = 200, body } = result instanceof WithStatus ? result : { status: route.status, body: result };
  return reply
    .status(status)
    .type('application/json')
    .header('cache-control', 'no-store')
    .send(body instanceof JsonText ? body.text : writeJson(body));
}

function refuse(reply: FastifyReply, error: unknown): FastifyReply {
  const { status, body, retryAfter } = toSvixError(error);
  if (retryAfter) void reply.header('retry-after', retryAfter);
  return reply.status(status).send(body);
}
