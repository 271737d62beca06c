import { Connection } from './connection';
import type { Dialer } from './dialer';
import { HttpVersions } from './http-versions';
import { keyOf, type Route } from './wire';

/** Keeps idle connections by route. undici's own pool does not say whether a request went over a used socket. */
export class IdleConnections {
  private readonly idleByRoute = new Map<string, Connection[]>();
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
  take(route: Route): Connection {
    const connection = this.idleByRoute.get(keyOf(route))?.at(-1);
    if (!connection) return this.open(route);
    this.forget(connection);
    return connection;
  }

  open(route: Route): Connection {
    return new Connection(route, this.versions, (connection) => this.forget(connection));
  }

  keep(connection: Connection): void {
    if (connection.closed) return;
    const stack = this.idleByRoute.get(connection.key) ?? [];
    stack.push(connection);
    this.idleByRoute.set(connection.key, stack);
    this.idle.add(connection);
    if (this.idle.size > this.maxIdle) this.idle.values().next().value!.close();
  }

  private forget(connection: Connection): void {
    if (!this.idle.delete(connection)) return;
    const stack = this.idleByRoute.get(connection.key)!;
    stack.splice(stack.lastIndexOf(connection), 1);
    if (stack.length === 0) this.idleByRoute.delete(connection.key);
  }
}
