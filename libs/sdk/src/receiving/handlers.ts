import type { IncomingMessage, ServerResponse } from 'node:http';
import { type ExactEvent, type WebhookEvent, withRawTexts } from '../event';
import {
  bytesOf,
  type RawBody,
  secretsOf,
  type Signed,
  VerificationError,
  type VerifyOptions,
  verifySignature,
  type WebhookHeaders,
} from './verify';

export interface HandlerOptions extends VerifyOptions {
  /** The endpoint's secret or public key, or several during a rotation. */
  secret: string | string[];
  /** An `Inbox`, or any store that has the events safe by the time it resolves. */
  inbox: { store(events: ExactEvent[]): Promise<unknown> };
}

interface Answer {
  status: number;
  /** Shown in the sender's delivery log. */
  text?: string;
}

/** `data` may have 1 MiB, which with its envelope is over what Express and Fastify take by default. */
const MAX_BODY_BYTES = 2 * 1024 * 1024;
const TEXT = 'text/plain; charset=utf-8';

/** A fault on the receiver's side is thrown, so that the framework logs it and answers 500, and the sender retries. */
function receiver(options: HandlerOptions): (body: RawBody | null, headers: WebhookHeaders) => Promise<Answer> {
  const secrets = secretsOf(options.secret);
  return async (body, headers) => {
    if (body === null) return { status: 413, text: 'A webhook has at most 2 MiB' };
    const bytes = bytesOf(body);
    let signed: Signed;
    try {
      signed = verifySignature(bytes, headers, secrets, options);
    } catch (error) {
      if (!(error instanceof VerificationError)) throw error;
      return { status: 401, text: error.message };
    }
    const events = eventsIn(bytes.toString(), signed);
    if (!events) return { status: 400, text: "The body is no event: set this endpoint's payload to full or thin" };
    await options.inbox.store(events);
    return { status: 204 };
  };
}

const isEvent = (event: WebhookEvent | null): boolean =>
  Boolean(event?.id) && typeof event!.type === 'string' && Number.isInteger(event!.sequence);

/** The event of a webhook, or each member of a batch once. Nothing if the body is neither. */
function eventsIn(raw: string, signed: Signed): ExactEvent[] | undefined {
  const body = JSON.parse(raw);
  if (Array.isArray(body?.events) && Object.keys(body).length === 1) {
    if (body.events.length === 0 || !body.events.every(isEvent)) return undefined;
    return [...new Map(withRawTexts(body.events, raw).map((event) => [event.id, event])).values()];
  }
  // A raw payload may have an `id` of its own, under which different events would pass for duplicates.
  return isEvent(body) && body.id === (signed.id ?? body.id) ? [{ ...body, raw }] : undefined;
}

/** Null if it is too large. The rest is still read, because leaving the loop would close the socket unanswered. */
async function readBody(stream: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  return size <= MAX_BODY_BYTES ? Buffer.concat(chunks) : null;
}

/** For `app.post(path, ...)`, above any JSON parser. */
export function expressHandler(
  options: HandlerOptions,
): (request: IncomingMessage & { body?: unknown }, response: ServerResponse, next: (error: unknown) => void) => void {
  const receive = receiver(options);
  return async (request, response, next) => {
    try {
      const body = request.readableEnded ? (request.body as RawBody) : await readBody(request);
      const { status, text } = await receive(body, request.headers);
      response.writeHead(status, { 'content-type': TEXT }).end(text);
    } catch (error) {
      next(error);
    }
  };
}

/** For Next.js, Hono and all else that speaks `Request` and `Response`. */
export function fetchHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  const receive = receiver(options);
  return async (request) => {
    if (request.bodyUsed) throw new VerificationError('parsed_body', 'The body was read already: pass request.clone()');
    const { status, text } = await receive(await readBody(request.body ?? []), request.headers);
    return new Response(text, { status });
  };
}

interface FastifyScope {
  removeAllContentTypeParsers(): unknown;
  addContentTypeParser(type: string, parser: (request: unknown, body: IncomingMessage) => Promise<unknown>): unknown;
  post(
    path: string,
    handler: (
      request: { body: unknown; headers: WebhookHeaders },
      reply: { code(status: number): { send(text?: string): unknown } },
    ) => Promise<unknown>,
  ): unknown;
}

/** For `app.register(...)`. Its raw body parser stays inside the plugin, so other routes keep theirs. */
export function fastifyHandler(options: HandlerOptions & { path: string }): (scope: object) => Promise<void> {
  const receive = receiver(options);
  return async (instance) => {
    const scope = instance as FastifyScope;
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', async (_, body) => readBody(body));
    scope.post(options.path, async ({ body = '', headers }, reply) => {
      const { status, text } = await receive(body as RawBody | null, headers);
      return reply.code(status).send(text);
    });
  };
}
