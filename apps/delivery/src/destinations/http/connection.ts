import type { Socket } from 'node:net';
import { Client, type Dispatcher } from 'undici';
import type { Dialer } from './dialer';

const CONTINUE = Buffer.from('HTTP/1.1 100');

/** One socket to an origin, with one request on it at a time. It is never reopened. */
export class Connection {
  /** Whether it has carried an answer before. */
  used = false;
  /** Set by the sender from a request until the head of its answer. */
  awaitingHead = false;
  private readonly client: Client;
  private readonly closing = new AbortController();

  constructor(
    readonly origin: string,
    dialer: Dialer,
    private readonly onClose: (connection: Connection) => void,
  ) {
    this.client = new Client(origin, {
      // The attempt has one deadline of its own; these would start afresh with every byte.
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveMaxTimeout: 30_000,
      connect: (_options, connected) =>
        void dialer.dial(new URL(origin), this.closing.signal).then(
          (socket) => connected(null, this.tolerateContinue(socket)),
          (error: Error) => connected(error, null),
        ),
    });
    this.client.on('disconnect', (_origin, _targets, error) => this.close(error));
  }

  get closed(): boolean {
    return this.closing.signal.aborted;
  }

  dispatch(request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): void {
    this.awaitingHead = true;
    this.client.dispatch(request, handler);
  }

  close(error: Error | null = null): void {
    if (this.closed) return;
    this.closing.abort();
    this.client.destroy(error, () => undefined);
    this.onClose(this);
  }

  /** undici fails on a `100 Continue` that it did not ask for, but passes over a 102. */
  private tolerateContinue(socket: Socket): Socket {
    const read = socket.read.bind(socket);
    socket.read = (size) => {
      const chunk: Buffer | null = read(size);
      if (this.awaitingHead && chunk?.[9] === CONTINUE[9] && CONTINUE.equals(chunk!.subarray(0, CONTINUE.length))) {
        chunk!.write('2', CONTINUE.length - 1);
      }
      return chunk;
    };
    return socket;
  }
}
