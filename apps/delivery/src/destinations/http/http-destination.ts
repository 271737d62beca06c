import type { Target } from '../../attempt/targets';
import type { Destination, Message, Outcome } from '../destination';
import { IdleConnections } from './connections';
import type { Dialer } from './dialer';
import { post } from './exchange';
import { Bearer } from './oauth2/bearer';

export class HttpDestination implements Destination {
  private readonly connections: IdleConnections;
  private readonly bearer = new Bearer((request) => post(this.connections, request));

  constructor(dialer: Dialer, maxIdle: number) {
    this.connections = new IdleConnections(dialer, maxIdle);
  }

  send({ method, path, headers, body, timeoutMs }: Message, target: Target): Promise<Outcome> {
    const request = { origin: target.origin, identity: target.identity, method, path, headers, body, timeoutMs };
    const auth = target.secrets?.auth;
    return auth?.type === 'oauth2' ? this.bearer.send(request, target, auth) : post(this.connections, request);
  }
}
