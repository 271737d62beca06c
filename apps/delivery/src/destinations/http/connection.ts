import type { HttpVersions } from './http-versions';
import { Http1Wire, SpeaksHttp2 } from './http1-wire';
import { Http2Wire } from './http2-wire';
import type { TlsIdentity } from './tls-identity';
import { type AnswerListener, type HttpRequest, keyOf, type Route, type Wire } from './wire';

/** One socket to an origin, with one request on it at a time. It is never reopened. */
export class Connection {
  /** Whether it has carried an answer before. */
  used = false;
  /** Its route's. */
  readonly key: string;
  private readonly origin: string;
  private readonly identity?: TlsIdentity;
  private wire?: Wire;
  private readonly closing = new AbortController();

  constructor(
    route: Route,
    private readonly versions: HttpVersions,
    private readonly onClose: (connection: Connection) => void,
  ) {
    // The route may be a whole request, whose body an idle connection must not keep in memory.
    ({ origin: this.origin, identity: this.identity } = route);
    this.key = keyOf(route);
  }

  get closed(): boolean {
    return this.closing.signal.aborted;
  }

  async post(request: HttpRequest, listener: AnswerListener): Promise<void> {
    try {
      this.wire ??= await this.open();
      this.wire.post(request, listener);
    } catch (error) {
      listener.onError(error as Error);
    }
  }

  /** Notes that a request got no answer, and says whether a new connection may fare better at once. */
  failed(error: Error): boolean {
    // The server closed an idle socket as we wrote to it.
    if (this.used) return true;
    if (error instanceof SpeaksHttp2) this.versions.doubt(this.origin);
    // The server may have gone back to HTTP/1.1.
    else if (this.wire instanceof Http2Wire) this.versions.forget(this.origin);
    return error instanceof SpeaksHttp2;
  }

  close(error: Error | null = null): void {
    if (this.closed) return;
    this.wire?.close(error);
    this.closing.abort();
    this.onClose(this);
  }

  private async open(): Promise<Wire> {
    const { socket, http2 } = await this.versions.dial(
      { origin: this.origin, identity: this.identity },
      this.closing.signal,
    );
    // TLS leaves a socket open after an error, whose cause the close that follows would then hide.
    socket.on('error', (error) => socket.destroy(error));
    const onClose = (error?: Error): void => this.close(error);
    return http2 ? new Http2Wire(this.origin, socket, onClose) : new Http1Wire(this.origin, socket, onClose);
  }
}
