import { EventEmitter, once } from 'node:events';
import { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { DEFAULT_TIMEOUT_MS } from './eventually';

export interface Received {
  method: string;
  /** The request target, exactly as sent. */
  target: string;
  headers: Record<string, string>;
  body: Buffer;
  /** `Date.now()` when the body was complete. */
  at: number;
  raw: IncomingMessage;
}

export type Answer =
  | number
  | { status: number; headers?: OutgoingHttpHeaders; body?: string | Buffer; delayMs?: number }
  | 'hang'
  | 'reset'
  | ((request: Received, response: ServerResponse) => unknown);

/** What one URL answers, and what it has received. */
export class Script {
  readonly received: Received[] = [];
  private answers: Answer[] = [204];
  private readonly arrivals = new EventEmitter().setMaxListeners(0);

  constructor(readonly url: string) {}

  /** One answer for each coming request; the last repeats. */
  answerWith(...answers: Answer[]): this {
    this.answers = answers;
    return this;
  }

  /** The first `count` requests, once they have arrived. */
  async requests(count: number, timeoutMs?: number): Promise<Received[]> {
    await this.until(() => this.received.length >= count, timeoutMs);
    return this.received.slice(0, count);
  }

  /** The first request that carries this event. */
  async requestFor(eventId: string, timeoutMs?: number): Promise<Received> {
    const find = (): Received | undefined => this.received.find(({ headers }) => headers['webhook-id'] === eventId);
    await this.until(() => find() !== undefined, timeoutMs);
    return find()!;
  }

  /** Waits for a condition, checking it after each arrival. */
  async until(condition: (received: Received[]) => boolean, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<void> {
    const signal = AbortSignal.timeout(timeoutMs);
    while (!condition(this.received)) {
      if (signal.aborted) throw new Error(`${this.url} had ${this.received.length} requests after ${timeoutMs} ms`);
      await once(this.arrivals, 'arrival', { signal }).catch(() => undefined);
    }
  }

  handle(request: Received, response: ServerResponse): void {
    this.received.push(request);
    send(this.answers.length > 1 ? this.answers.shift()! : this.answers[0]!, request, response);
    this.arrivals.emit('arrival');
  }
}

function send(answer: Answer, request: Received, response: ServerResponse): void {
  if (typeof answer === 'function') answer(request, response);
  else if (typeof answer === 'number') response.writeHead(answer).end();
  else if (answer === 'reset') response.destroy();
  else if (answer !== 'hang') {
    setTimeout(() => response.writeHead(answer.status, answer.headers).end(answer.body), answer.delayMs).unref();
  }
}
