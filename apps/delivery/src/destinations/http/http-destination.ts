import type { Target } from '../../attempt/targets';
import type { Destination, Message, Outcome } from '../destination';
import { IdleConnections } from './connections';
import type { Dialer } from './dialer';
import { post } from './exchange';

export class HttpDestination implements Destination {
  private readonly connections: IdleConnections;

  constructor(dialer: Dialer, maxIdle: number) {
    this.connections = new IdleConnections(dialer, maxIdle);
  }

  send({ method, path, headers, body, timeoutMs }: Message, { origin, identity }: Target): Promise<Outcome> {
    return post(this.connections, { origin, identity, method, path, headers, body, timeoutMs });
  }
}
