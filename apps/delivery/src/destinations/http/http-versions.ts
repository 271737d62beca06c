import { LRUCache } from 'lru-cache';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { Dialer } from './dialer';
import type { Unreachable } from './outcome';
import type { Route } from './wire';

const NO_COMMON_PROTOCOL = 'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL';

export interface Dialed {
  socket: Socket;
  http2: boolean;
}

/**
 * Chooses HTTP/1.1 wherever a server takes it. Offered both, most servers would choose HTTP/2, which gains nothing with
 * one request on a socket, and in which a faulty header hides the status.
 */
export class HttpVersions {
  /** The origins that have not agreed to HTTP/1.1. */
  private readonly doubted = new LRUCache<string, true>({ max: 10_000, ttl: 3_600_000 });

  constructor(private readonly dialer: Dialer) {}

  async dial({ origin, identity }: Route, signal: AbortSignal): Promise<Dialed> {
    const url = new URL(origin);
    if (url.protocol !== 'https:')
      return { socket: await this.dialer.dial(url, signal), http2: this.doubted.has(origin) };
    if (!this.doubted.has(origin)) {
      const socket = await this.dialer.dial(url, signal, { identity }).catch((error: Unreachable) => {
        if (error.code !== NO_COMMON_PROTOCOL) throw error;
      });
      if (socket && (socket as TLSSocket).alpnProtocol) return { socket, http2: false };
      // A server that names no protocol is either old, or has only HTTP/2 to name.
      socket?.destroy();
      this.doubt(origin);
    }
    const socket = await this.dialer.dial(url, signal, { offerHttp2: true, identity });
    return { socket, http2: (socket as TLSSocket).alpnProtocol === 'h2' };
  }

  /** Without TLS nothing is negotiated, so only an answer shows what the server speaks. */
  doubt(origin: string): void {
    this.doubted.set(origin, true);
  }

  forget(origin: string): void {
    this.doubted.delete(origin);
  }
}
