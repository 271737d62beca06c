import { verify, type WebhookEvent } from '#surehook/sdk';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

/** A customer's server on loopback, which verifies each webhook and stores it under its id. */
export class Receiver {
  readonly stored = new Map<string, WebhookEvent>();
  /** Set once its endpoint exists. */
  secret = '';
  private port = 0;
  private readonly server = createServer((request, response) =>
    this.store(request).then(
      () => response.writeHead(204).end(),
      () => response.writeHead(401).end(),
    ),
  );

  get url(): string {
    return `http://127.0.0.1:${this.port}/webhooks`;
  }

  /** On the same port each time. */
  async start(): Promise<this> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  crash(): void {
    this.server.close().closeAllConnections();
  }

  private async store(request: IncomingMessage): Promise<void> {
    const event = verify(await buffer(request), request.headers, this.secret);
    this.stored.set(event.id, event);
  }
}
