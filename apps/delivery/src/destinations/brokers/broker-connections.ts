import { hash } from 'node:crypto';
import type { Socket } from 'node:net';
import type { Target } from '../../attempt/targets';
import type { Dialer } from '../http/dialer';
import { Unreachable } from '../http/outcome';

/** Speaks a broker's protocol over one socket, for many attempts at once. */
export type BrokerClient = object & {
  /** Tells the broker that the socket is about to be closed. It waits for nothing. */
  leave?(): void;
};

/** Does `work` on the endpoint's connection to the broker at `url`. `start` is called if that has to be opened. */
export type UseBroker = <Client extends BrokerClient, Result>(
  url: string,
  start: (socket: Socket) => Client | Promise<Client>,
  work: (client: Client) => Promise<Result>,
) => Promise<Result>;

const IDLE_MS = 30_000;
/** Of the idle connections that a worker may keep. */
const TENANT_SHARE = 1 / 4;

const identities = new WeakMap<Target, string>();

/** The same for as long as the endpoint connects in the same way, and never the same for two endpoints. */
export function identityOf(target: Target): string {
  let identity = identities.get(target);
  if (!identity) {
    const { auth, credentials, tls } = target.secrets!;
    identity = hash('sha256', JSON.stringify([target.id, target.url, auth, credentials, tls]), 'base64');
    identities.set(target, identity);
  }
  return identity;
}

class Connection {
  socket?: Socket;
  client?: BrokerClient;
  ready!: Promise<BrokerClient>;
  idleTimer?: NodeJS.Timeout;
  readonly closing = new AbortController();
  /** Fails each attempt that is using it. */
  readonly users = new Set<(error: unknown) => void>();

  constructor(
    readonly key: string,
    readonly tenant: string,
  ) {}
}

/**
 * A worker's connections to brokers: one for each endpoint and broker, which that endpoint's attempts share.
 *
 * An attempt uses one connection at a time, and has claimed a socket from its tenant's share. So the busy connections
 * are within that share, and only the idle ones need a bound of their own.
 */
export class BrokerConnections {
  private readonly byKey = new Map<string, Connection>();
  /** Oldest first, in both. */
  private readonly idle = new Set<Connection>();
  private readonly idleByTenant = new Map<string, Set<Connection>>();

  constructor(
    private readonly dialer: Pick<Dialer, 'dial'>,
    private readonly maxIdle: number,
  ) {}

  /** Runs one attempt under one deadline. `steps` may wait for nothing but `use`, which throws once time is up. */
  async attempt<Result>(
    target: Target,
    timeoutMs: number,
    steps: (use: UseBroker) => Promise<Result>,
  ): Promise<Result> {
    let inUse: Connection | undefined;
    let late: Unreachable | undefined;
    const deadline = setTimeout(() => {
      late = new Unreachable('timeout', `no answer within ${timeoutMs / 1000} s`);
      // A broker answers in order, so the others on it wait in vain too. And what is unsent must not go out later.
      if (inUse) this.close(inUse, late);
    }, timeoutMs);

    const use: UseBroker = (url, start, work) =>
      new Promise((resolve, reject) => {
        if (late) return reject(late);
        const connection = (inUse = this.take(target, url, start));
        connection.users.add(reject);
        void connection.ready
          .then((client) => work(client as Parameters<typeof work>[0]))
          .finally(() => this.release(connection, reject))
          .then(resolve, reject);
      });
    try {
      return await steps(use);
    } finally {
      clearTimeout(deadline);
    }
  }

  private take(target: Target, url: string, start: Parameters<UseBroker>[1]): Connection {
    const key = `${identityOf(target)} ${url}`;
    const known = this.byKey.get(key);
    if (known && !known.socket?.destroyed) {
      this.leaveIdle(known);
      return known;
    }
    const connection = new Connection(key, target.tenant_id);
    this.byKey.set(key, connection);
    connection.ready = this.open(connection, url, target, start);
    connection.ready.catch((error: Error) => this.close(connection, error));
    return connection;
  }

  private async open(
    connection: Connection,
    url: string,
    { identity }: Target,
    start: Parameters<UseBroker>[1],
  ): Promise<BrokerClient> {
    const socket = await this.dialer.dial(new URL(url), connection.closing.signal, { identity });
    connection.socket = socket;
    // By then the client has usually failed its attempts, in better words.
    let cause: Error | undefined;
    socket.on('error', (error) => socket.destroy((cause ??= error)));
    socket.on('close', () => this.close(connection, cause ?? new Error('the broker closed the connection')));
    return (connection.client = await start(socket));
  }

  private release(connection: Connection, user: (error: unknown) => void): void {
    connection.users.delete(user);
    if (connection.users.size > 0 || connection.closing.signal.aborted) return;
    const ofTenant = this.idleByTenant.get(connection.tenant) ?? new Set();
    this.idleByTenant.set(connection.tenant, ofTenant.add(connection));
    this.idle.add(connection);
    connection.idleTimer ??= setTimeout(() => this.idle.has(connection) && this.retire(connection), IDLE_MS).unref();
    connection.idleTimer.refresh();
    if (ofTenant.size > Math.ceil(this.maxIdle * TENANT_SHARE)) this.retire(ofTenant.values().next().value!);
    if (this.idle.size > this.maxIdle) this.retire(this.idle.values().next().value!);
  }

  private leaveIdle(connection: Connection): void {
    if (!this.idle.delete(connection)) return;
    const ofTenant = this.idleByTenant.get(connection.tenant)!;
    ofTenant.delete(connection);
    if (ofTenant.size === 0) this.idleByTenant.delete(connection.tenant);
  }

  private retire(connection: Connection): void {
    connection.client?.leave?.();
    this.close(connection, new Error('the connection was idle'));
  }

  private close(connection: Connection, error: Error): void {
    if (connection.closing.signal.aborted) return;
    if (this.byKey.get(connection.key) === connection) this.byKey.delete(connection.key);
    this.leaveIdle(connection);
    clearTimeout(connection.idleTimer);
    for (const fail of connection.users) fail(error);
    connection.socket?.destroy(error);
    connection.closing.abort();
  }
}
