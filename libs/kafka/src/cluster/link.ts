import type { KafkaLogin } from '#surehook/runtime';
import net from 'node:net';
import tls from 'node:tls';
import { type ApiName, type BrokerApi, createBroker, offers, type Question } from './kafkajs';
import { saslOptions } from './sasl';

export interface Security {
  tls?: tls.ConnectionOptions;
  sasl?: KafkaLogin;
}

const CONNECT_TIMEOUT_MS = 10_000;
const REQUEST_TIMEOUT_MS = 30_000;

/** One connection to one broker. Any fault of the connection ends it for good, so no request outlives its answer. */
export class Link {
  closed = false;
  private answered = false;
  private throttledUntil = 0;
  private socket?: net.Socket;
  private readonly broker: BrokerApi;
  private readonly connected: Promise<void>;
  private readonly failCalls = new Set<(error: Error) => void>();

  constructor(
    private readonly address: string,
    security: Security,
  ) {
    const colon = address.lastIndexOf(':');
    const host = address.slice(0, colon).replace(/^\[|\]$/g, '');
    const port = Number(address.slice(colon + 1));
    this.broker = createBroker({
      host,
      port,
      clientId: 'surehook',
      ssl: security.tls,
      sasl: security.sasl && saslOptions(security.sasl, (reason) => this.close(reason)),
      socketFactory: ({ onConnect }) => this.open(host, port, security, onConnect),
      connectionTimeout: CONNECT_TIMEOUT_MS,
      // kafkajs would poll each connection ten times a second, and keep using one that has gone silent.
      enforceRequestTimeout: false,
    });
    this.connected = this.broker.connect().catch((error: Error) => this.close(error.message));
  }

  call<Answer>(request: (broker: BrokerApi) => Promise<Answer>, timeoutMs = REQUEST_TIMEOUT_MS): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const deadline = setTimeout(() => this.close(`no answer within ${timeoutMs} ms`), timeoutMs);
      const settle = <T>(outcome: (value: T) => void, value: T): void => {
        clearTimeout(deadline);
        this.failCalls.delete(fail);
        outcome(value);
      };
      const fail = (error: Error): void => settle(reject, error);
      this.failCalls.add(fail);
      this.connected
        .then(() => (this.closed ? Promise.reject(this.failure('the connection is closed')) : request(this.broker)))
        .then((answer) => {
          this.answered = true;
          settle(resolve, answer);
        }, fail);
    });
  }

  /** Past a quota, the broker names a time to wait. kafkajs holds the next request back until then. */
  send<Answer>(question: Question<Answer>): Promise<Answer> {
    const parse = (answer: Answer): Answer => {
      const { clientSideThrottleTime = 0 } = answer as { clientSideThrottleTime?: number };
      this.throttledUntil = performance.now() + clientSideThrottleTime;
      return answer;
    };
    const heldMs = Math.max(0, Math.ceil(this.throttledUntil - performance.now()));
    return this.call(async (broker) => {
      const { request, decode } = question(broker.versions);
      return (await broker.connectionPool.getConnection()).send({ request, response: { decode, parse } });
    }, REQUEST_TIMEOUT_MS + heldMs);
  }

  offers(api: ApiName, version: number): Promise<boolean> {
    return this.call(async (broker) => offers(broker.versions, api, version));
  }

  close(reason = 'the connection is closed'): void {
    if (this.closed) return;
    this.closed = true;
    const error = this.failure(reason);
    for (const fail of this.failCalls) fail(error);
    this.socket?.destroy(error);
  }

  private open(host: string, port: number, security: Security, onConnect: () => void): net.Socket {
    if (this.closed) throw this.failure('the connection is closed');
    const servername = net.isIP(host) ? undefined : host;
    this.socket = security.tls
      ? tls.connect({ host, port, servername, ...security.tls }, onConnect)
      : net.connect({ host, port }, onConnect);
    return this.socket
      .setNoDelay(true)
      .on('error', (error: NodeJS.ErrnoException) => this.close(error.message || error.code))
      .on('end', () => this.close(`it closed the connection${this.likelyReason()}`));
  }

  /** A broker does not say what it lacks. One that has sent anything, if only a TLS alert, is at least running. */
  private likelyReason(): string {
    if (this.answered) return '';
    return `, as it does when it ${this.socket?.bytesRead ? '' : 'is starting, or '}expects TLS or SASL`;
  }

  private failure(reason: string): Error {
    return new Error(`Kafka broker ${this.address}: ${reason}`);
  }
}
