import { EXCERPT_BYTES } from '#surehook/domain';
import type { Outcome } from '../destination';
import type { Connection } from './connection';
import type { IdleConnections } from './connections';
import { answered, asOwnFailure, Unreachable, unreachable } from './outcome';
import type { AnswerHeaders, AnswerListener, HttpRequest, OddAnswer, Route } from './wire';

export interface WebhookRequest extends HttpRequest, Route {
  timeoutMs: number;
  /** How much of that time went on earlier requests of the same attempt. */
  spentMs?: number;
  /** How much of the answer is kept, if not the usual excerpt. */
  keptBytes?: number;
}

/** Up to here it is cheaper to read an answer to its end than to lose the connection. */
const MAX_ANSWER_BYTES = 128 * 1024;
/** The status has decided the outcome by then, so the rest of a slow answer is not waited for long. */
const REST_TIME_MS = 1000;

const first = (value: AnswerHeaders[string]): string | undefined => (Array.isArray(value) ? value[0] : value);

/** Rejects only with an `OwnFailure`. */
export function post(connections: IdleConnections, request: WebhookRequest): Promise<Outcome> {
  return new Promise((resolve, reject) => new Exchange(connections, request, resolve, reject));
}

/** One POST, under one deadline from DNS to the last byte. */
class Exchange implements AnswerListener {
  private connection!: Connection;
  private head?: { status: number; headers: AnswerHeaders };
  /** Stands in for a head that is faulty, or never ends. */
  private answerSoFar?: () => OddAnswer;
  private readonly chunks: Buffer[] = [];
  private readonly keptBytes: number;
  private answerBytes = 0;
  private resent = false;
  private settled = false;
  private readonly deadline: NodeJS.Timeout;
  private restDeadline?: NodeJS.Timeout;

  constructor(
    private readonly connections: IdleConnections,
    private readonly request: WebhookRequest,
    private readonly resolve: (outcome: Outcome) => void,
    private readonly reject: (failure: Error) => void,
  ) {
    this.keptBytes = request.keptBytes ?? EXCERPT_BYTES;
    this.deadline = setTimeout(
      () => this.cutShort(new Unreachable('timeout', `no answer within ${request.timeoutMs / 1000} s`)),
      Math.max(1, request.timeoutMs - (request.spentMs ?? 0)),
    );
    this.send(connections.take(request));
  }

  onStatusLine(soFar: () => OddAnswer): void {
    this.answerSoFar = soFar;
    this.limitTheRest();
  }

  onHead(status: number, headers: AnswerHeaders): void {
    this.head = { status, headers };
    if (status !== 204) this.limitTheRest();
  }

  onData(chunk: Buffer): void {
    if (this.answerBytes < this.keptBytes) this.chunks.push(chunk);
    this.answerBytes += chunk.length;
    // Later, since the wire is still inside its parser.
    if (this.answerBytes > MAX_ANSWER_BYTES) queueMicrotask(() => this.cutShort());
  }

  onEnd(): void {
    if (!this.settle()) return;
    this.connection.used = true;
    this.connections.keep(this.connection);
  }

  onError(error: Error): void {
    if (this.settled) return;
    const unanswered = !this.head && !this.answerSoFar;
    if (!unanswered || !this.connection.failed(error) || this.resent) return this.cutShort(error);
    this.resent = true;
    const stale = this.connection;
    this.send(this.connections.open(this.request));
    stale.close();
  }

  private send(connection: Connection): void {
    this.connection = connection;
    void connection.post(this.request, this);
  }

  private limitTheRest(): void {
    if (!this.settled) this.restDeadline ??= setTimeout(() => this.cutShort(), REST_TIME_MS);
  }

  private cutShort(error?: Error): void {
    if (this.settle(error)) this.connection.close();
  }

  private settle(error?: Error): boolean {
    if (this.settled) return false;
    this.settled = true;
    clearTimeout(this.deadline);
    clearTimeout(this.restDeadline);
    if (!this.head && this.answerSoFar) {
      const { body, ...head } = this.answerSoFar();
      this.head = head;
      this.onData(body);
    }
    const ownFailure = this.head ? undefined : asOwnFailure(error!);
    if (ownFailure) this.reject(ownFailure);
    else this.resolve(this.head ? this.answer(this.head) : unreachable(error!));
    return true;
  }

  private answer({ status, headers }: { status: number; headers: AnswerHeaders }): Outcome {
    const bytes = Buffer.concat(this.chunks, Math.min(this.answerBytes, this.keptBytes));
    return answered({
      status,
      excerpt: bytes.toString().replaceAll('\0', '\ufffd'),
      truncated: this.answerBytes > this.keptBytes || undefined,
      retryAfter: first(headers['retry-after']),
      etag: first(headers.etag),
      location: first(headers.location),
    });
  }
}
