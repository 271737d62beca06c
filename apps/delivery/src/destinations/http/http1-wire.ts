import type { Socket } from 'node:net';
import { Client } from 'undici';
import { AnswerStart } from './answer-start';
import type { AnswerListener, HttpRequest, Wire } from './wire';

/** The server answered in HTTP/2, so it has not read the request. */
export class SpeaksHttp2 extends Error {
  constructor() {
    super('the server answered in HTTP/2, though it had not agreed to');
  }
}

/** An HTTP/2 server opens with a frame of settings (type 4, no flags, stream 0), even before it is sent anything. */
const opensHttp2 = (first: Buffer): boolean => first.toString('hex', 3, 9) === '040000000000';

export class Http1Wire implements Wire {
  private readonly client: Client;
  /** Set from the writing of a request until the head of its answer is whole. Earlier bytes are no answer to it. */
  private awaited?: { start: AnswerStart; listener: AnswerListener };
  private speaksHttp2?: boolean;

  constructor(origin: string, socket: Socket, onClose: (error: Error) => void) {
    this.client = new Client(origin, {
      // The attempt has one deadline of its own; these would start afresh with every byte.
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveMaxTimeout: 30_000,
      // undici must be answered after it has returned.
      connect: (_options, connected) => queueMicrotask(() => connected(null, socket)),
    });
    this.client.on('disconnect', (_origin, _targets, error) => onClose(error));
    this.watchReads(socket);
  }

  post({ method = 'POST', path, headers, body }: HttpRequest, listener: AnswerListener): void {
    const start = new AnswerStart();
    this.client.dispatch(
      { method, path, headers, body },
      {
        onRequestStart: () => void (this.awaited = { start, listener }),
        onResponseStart: (_controller, status, answerHeaders) => {
          if (status < 200) return;
          this.awaited = undefined;
          listener.onHead(status, answerHeaders);
        },
        onResponseData: (_controller, chunk) => listener.onData(chunk),
        onResponseEnd: () => listener.onEnd(),
        onResponseError: (_controller, error) => {
          this.tellOfStatusLine();
          listener.onError(this.speaksHttp2 ? new SpeaksHttp2() : error);
        },
      },
    );
  }

  close(error: Error | null): void {
    this.client.destroy(error, () => undefined);
  }

  /** undici calls `read` until it gives null, and parses each chunk before it asks for the next. */
  private watchReads(socket: Socket): void {
    const read = socket.read.bind(socket);
    socket.read = (size) => {
      for (let chunk: Buffer | null; (chunk = read(size));) {
        this.speaksHttp2 ??= opensHttp2(chunk);
        const passed = this.awaited?.start.take(chunk) ?? chunk;
        if (passed.length > 0) return passed;
      }
      this.tellOfStatusLine();
      return null;
    };
  }

  private tellOfStatusLine(): void {
    const { awaited } = this;
    if (awaited?.start.status) awaited.listener.onStatusLine(() => awaited.start.soFar());
  }
}
