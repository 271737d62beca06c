import { connect, createServer, Socket } from 'node:net';
import { listen } from './listen';

/** Stands between a client and a loopback server, to break their connections on demand. */
export class TcpProxy {
  port = 0;
  private mode: 'open' | 'cut' | 'hung' = 'open';
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.accept(client));

  private constructor(private targetPort: number) {}

  static async start(targetPort: number, port?: number): Promise<TcpProxy> {
    const proxy = new TcpProxy(targetPort);
    proxy.port = await listen(proxy.server, port);
    return proxy;
  }

  /** The same URL, through this proxy. */
  reroute(url: string): string {
    return Object.assign(new URL(url), { port: this.port }).href;
  }

  /** Sends new connections to another server. */
  retarget(port: number): void {
    this.targetPort = port;
  }

  /** Drops the open connections; new ones work. */
  drop(): void {
    this.sockets.forEach((socket) => socket.destroy());
  }

  /** Drops the open connections, and each new one until `restore`. */
  cut(): void {
    this.mode = 'cut';
    this.drop();
  }

  /** Keeps and accepts connections, but passes no byte until `restore`. */
  hang(): void {
    this.mode = 'hung';
    this.sockets.forEach((socket) => socket.pause());
  }

  restore(): void {
    this.mode = 'open';
    this.sockets.forEach((socket) => socket.resume());
  }

  close(): Promise<void> {
    this.cut();
    return new Promise((resolve) => this.server.close(() => resolve()));
  }

  private accept(client: Socket): void {
    if (this.mode === 'cut') return void client.destroy();
    const upstream = connect({ host: '127.0.0.1', port: this.targetPort, noDelay: true });
    this.forward(client, upstream);
    this.forward(upstream, client);
  }

  // Not `pipe`, which would resume a hung socket on drain.
  private forward(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.on('data', (chunk) => to.write(chunk) || from.pause());
    to.on('drain', () => this.mode === 'open' && from.resume());
    from.on('error', () => to.destroy());
    from.on('close', () => {
      this.sockets.delete(from);
      to.destroySoon();
    });
    if (this.mode === 'hung') from.pause();
  }
}
