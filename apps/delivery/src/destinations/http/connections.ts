import { Connection } from './connection';
import type { Dialer } from './dialer';
import { HttpVersions } from './http-versions';

/** Keeps idle connections by origin. undici's own pool does not say whether a request went over a used socket. */
export class IdleConnections {
  private readonly idleByOrigin = new Map<string, Connection[]>();
  /** Oldest first. */
  private readonly idle = new Set<Connection>();
  private readonly versions: HttpVersions;

  constructor(
    dialer: Dialer,
    private readonly maxIdle: number,
  ) {
    this.versions = new HttpVersions(dialer);
  }

  /** The connection that was used last, which is the least likely to have been closed by the server. */
  take(origin: string): Connection {
    const connection = this.idleByOrigin.get(origin)?.at(-1);
    if (!connection) return this.open(origin);
    this.forget(connection);
    return connection;
  }

  open(origin: string): Connection {
    return new Connection(origin, this.versions, (connection) => this.forget(connection));
  }

  keep(connection: Connection): void {
    if (connection.closed) return;
    const stack = this.idleByOrigin.get(connection.origin) ?? [];
    stack.push(connection);
    this.idleByOrigin.set(connection.origin, stack);
    this.idle.add(connection);
    if (this.idle.size > this.maxIdle) this.idle.values().next().value!.close();
  }

  private forget(connection: Connection): void {
    if (!this.idle.delete(connection)) return;
    const stack = this.idleByOrigin.get(connection.origin)!;
    stack.splice(stack.lastIndexOf(connection), 1);
    if (stack.length === 0) this.idleByOrigin.delete(connection.origin);
  }
}
