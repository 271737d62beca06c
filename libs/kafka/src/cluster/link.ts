import type { KafkaLogin } from '#surehook/runtime';
import net from 'node:net';
import tls from 'node:tls';
import { WarySocket } from '../foreign/wary-socket';
import { type ApiName, type BrokerApi, createBroker, errorType, offers, type Question } from './kafkajs';
import { saslOptions, warySaslOptions } from './sasl';

export interface Security {
  tls?: tls.ConnectionOptions;
  sasl?: KafkaLogin;
}

const CONNECT_TIMEOUT_MS = 10_000;
const REQUEST_TIMEOUT_MS = 30_000;

/** As long as the longest attempt. The owner of a foreign socket keeps the deadline, by closing it. */
const FOREIGN_TIMEOUT_MS = 300_000;

export class LoginRefused extends Error {}

const isLoginRefusal = (error: Error): boolean =>
  error.name === 'KafkaJSSASLAuthenticationError' || /SASL/.test(errorType(error) ?? '');

/** One connection to one broker. Any fault of the connection ends it for good, so no request outlives its answer. */
export class Link {
  closed = false;
  private answered = false;
  private cause?: Error;
  private throttledUntil = 0;
  private socket?: net.Socket;
  private readonly broker: BrokerApi;
  private readonly connected: Promise<void>;
  private readonly failCalls = new Set<(error: Error) => void>();

  constructor(
    private readonly address: string,
    security: Security,
    /** An open socket to a broker that is not ours, in place of one that the link would open. */
    private readonly foreign?: net.Socket,
  ) {
    const colon = address.lastIndexOf(':');
    const host = address.slice(0, colon).replace(/^\[|\]$/g, '');
    const port = Number(address.slice(colon + 1));
    const { sasl } = security;
    this.broker = createBroker({
      host,
      port,
      clientId: 'surehook',
      ssl: security.tls,
      sasl: sasl && (foreign ? warySaslOptions(sasl) : saslOptions(sasl, (reason) => this.close(reason))),
      socketFactory: ({ onConnect }) => this.open(host, port, security, onConnect),
      connectionTimeout: CONNECT_TIMEOUT_MS,
      // kafkajs would poll each connection ten times a second, and keep using one that has gone silent.
      enforceRequestTimeout: false,
    });
    this.connected = this.broker.connect().catch((error: Error) => this.close(error.message, error));
  }

  /** How much longer the broker wants to be left alone. */
  get throttledMs(): number {
    return Math.max(0, Math.ceil(this.throttledUntil - performance.now()));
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
    return this.call(
      async (broker) => {
        const { request, decode } = question(broker.versions);
        return (await broker.connectionPool.getConnection()).send({ request, response: { decode, parse } });
      },
      this.foreign ? FOREIGN_TIMEOUT_MS : REQUEST_TIMEOUT_MS + this.throttledMs,
    );
  }

  offers(api: ApiName, version: number): Promise<boolean> {
    return this.call(async (broker) => offers(broker.versions, api, version));
  }

  close(reason = 'the connection is closed', cause?: Error): void {
    if (this.closed) return;
    this.closed = true;
    this.cause = cause;
    const error = this.failure(reason);
    for (const fail of this.failCalls) fail(error);
    this.socket?.destroy(error);
  }

  private open(host: string, port: number, security: Security, onConnect: () => void): net.Socket {
    if (this.closed) throw this.failure('the connection is closed');
    const servername = net.isIP(host) ? undefined : host;
    this.socket =
      this.foreign ??
      (security.tls
        ? tls.connect({ host, port, servername, ...security.tls }, onConnect)
        : net.connect({ host, port }, onConnect));
    this.socket
      .setNoDelay(true)
      .on('error', (error: NodeJS.ErrnoException) => this.close(error.message || error.code, error))
      .on('end', () => this.close(`it closed the connection${this.likelyReason()}`));
    if (!this.foreign) return this.socket;
    queueMicrotask(onConnect);
    return new WarySocket(this.foreign) as unknown as net.Socket;
  }

  /** A broker does not say what it lacks. One that has sent anything, if only a TLS alert, is at least running. */
  private likelyReason(): string {
    if (this.answered) return '';
    return `, as it does when it ${this.socket?.bytesRead ? '' : 'is starting, or '}expects TLS or SASL`;
  }

  private failure(reason: string): Error {
    const { foreign, cause } = this;
    const message = `Kafka broker ${this.address}: ${reason}`;
    if (!foreign) return new Error(message);
    return cause && isLoginRefusal(cause) ? new LoginRefused(reason) : new Error(message, { cause });
  }
}
