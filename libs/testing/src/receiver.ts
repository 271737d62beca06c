import * as http from 'node:http';
import * as https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { listen } from './listen';
import { Script } from './script';
import { uniqueName } from './unique-name';

export interface ReceiverOptions {
  port?: number;
  /** A loopback address. */
  host?: string;
  tls?: https.ServerOptions;
}

/** A scripted HTTP server. It is itself the script for every path that has none of its own. */
export class Receiver extends Script {
  private readonly scripts = new Map<string, Script>();

  constructor(
    readonly server: http.Server,
    readonly port: number,
    origin: string,
  ) {
    super(origin);
    server.on('request', (request, response) => this.accept(request, response).catch(() => response.destroy()));
  }

  /** The script of one path, whatever the query; a new path by default. Its requests are recorded there alone. */
  at(path = `/${uniqueName('hook')}`): Script {
    if (!this.scripts.has(path)) this.scripts.set(path, new Script(this.url + path));
    return this.scripts.get(path)!;
  }

  close(): Promise<void> {
    return new Promise((resolve) => this.server.close(() => resolve()).closeAllConnections());
  }

  private async accept(raw: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const [body, target] = [await buffer(raw), raw.url!];
    const headers = raw.headers as Record<string, string>;
    const script = this.scripts.get(target.split('?')[0]!) ?? this;
    script.handle({ method: raw.method!, target, headers, body, at: Date.now(), raw }, response);
  }
}

export async function startReceiver({ port, host = '127.0.0.1', tls }: ReceiverOptions = {}): Promise<Receiver> {
  const server = tls ? https.createServer(tls) : http.createServer();
  server.keepAliveTimeout = 60_000;
  const bound = await listen(server, port, host);
  return new Receiver(server, bound, `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${bound}`);
}
