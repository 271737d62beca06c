import type { Dispatcher } from 'undici';
import type { Connection } from './connection';
import type { IdleConnections } from './connections';
import { asOwnFailure, type Outcome, Unreachable, unreachable } from './outcome';

export interface WebhookRequest {
  origin: string;
  /** With the query. */
  path: string;
  /** Names and values in turn. */
  headers: string[];
  body: Buffer;
  timeoutMs: number;
}

const EXCERPT_BYTES = 4096;
/** Up to here it is cheaper to read an answer to its end than to lose the connection. */
const MAX_ANSWER_BYTES = 128 * 1024;
/** The status has decided the outcome by then, so a slow body is not waited for long. */
const BODY_TIME_MS = 1000;

type Headers = Record<string, string | string[] | undefined>;

const first = (value: Headers[string]): string | undefined => (Array.isArray(value) ? value[0] : value);

/** Rejects only with an `OwnFailure`. */
export function post(connections: IdleConnections, request: WebhookRequest): Promise<Outcome> {
  return new Promise((resolve, reject) => new Exchange(connections, request, resolve, reject));
}

/** One POST, under one deadline from DNS to the last byte. */
class Exchange implements Dispatcher.DispatchHandler {
  private connection!: Connection;
  private head?: { status: number; headers: Headers };
  private readonly chunks: Buffer[] = [];
  private answerBytes = 0;
  private settled = false;
  private readonly deadline: NodeJS.Timeout;
  private bodyDeadline?: NodeJS.Timeout;

  constructor(
    private readonly connections: IdleConnections,
    private readonly request: WebhookRequest,
    private readonly resolve: (outcome: Outcome) => void,
    private readonly reject: (failure: Error) => void,
  ) {
    this.deadline = setTimeout(
      () => this.cutShort(new Unreachable('timeout', `no answer within ${request.timeoutMs / 1000} s`)),
      request.timeoutMs,
    );
    this.send(connections.take(request.origin));
  }

  onRequestStart(): void {}

  onResponseStart(_controller: unknown, status: number, headers: Headers): void {
    if (status < 200) return;
    this.connection.awaitingHead = false;
    this.head = { status, headers };
    if (status !== 204) this.bodyDeadline = setTimeout(() => this.cutShort(), BODY_TIME_MS);
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    if (this.answerBytes < EXCERPT_BYTES) this.chunks.push(chunk);
    this.answerBytes += chunk.length;
    // Later, since undici is still inside its parser.
    if (this.answerBytes > MAX_ANSWER_BYTES) queueMicrotask(() => this.cutShort());
  }

  onResponseEnd(): void {
    if (!this.settle()) return;
    this.connection.used = true;
    this.connections.keep(this.connection);
  }

  onResponseError(_controller: unknown, error: Error): void {
    if (this.settled) return;
    if (this.head || !this.connection.used) return this.cutShort(error);
    // The server closed an idle socket as we wrote to it. That is no answer, so a new connection gets the request.
    const stale = this.connection;
    this.send(this.connections.open(this.request.origin));
    stale.close();
  }

  private send(connection: Connection): void {
    const { path, headers, body } = this.request;
    this.connection = connection;
    connection.dispatch({ method: 'POST', path, headers, body }, this);
  }

  private cutShort(error?: Error): void {
    if (this.settle(error)) this.connection.close();
  }

  private settle(error?: Error): boolean {
    if (this.settled) return false;
    this.settled = true;
    clearTimeout(this.deadline);
    clearTimeout(this.bodyDeadline);
    const ownFailure = this.head ? undefined : asOwnFailure(error!);
    if (ownFailure) this.reject(ownFailure);
    else this.resolve(this.head ? this.answer(this.head) : unreachable(error!));
    return true;
  }

  private answer({ status, headers }: { status: number; headers: Headers }): Outcome {
    const bytes = Buffer.concat(this.chunks, Math.min(this.answerBytes, EXCERPT_BYTES));
    return {
      kind: 'answered',
      status,
      excerpt: bytes.toString().replaceAll('\0', '\ufffd'),
      retryAfter: first(headers['retry-after']),
      location: first(headers.location),
    };
  }
}
