import { type ClientHttp2Session, connect, type OutgoingHttpHeaders } from 'node:http2';
import type { Socket } from 'node:net';
import type { AnswerListener, HttpRequest, Wire } from './wire';

/** As long as undici keeps an HTTP/1 socket whose server gives no hint. */
const IDLE_MS = 4000;
/** Node's own limits would fail an answer, whatever its status, for 129 headers or 64 KiB of them. */
const MAX_HEADER_PAIRS = 4096;
const MAX_HEADER_BYTES = 256 * 1024;

/** Not undici's HTTP/2, which fails the request in flight when a server says that it will take no more. */
export class Http2Wire implements Wire {
  private readonly session: ClientHttp2Session;
  private busy = false;

  constructor(origin: string, socket: Socket, onClose: () => void) {
    this.session = connect(origin, {
      createConnection: () => socket,
      maxHeaderListPairs: MAX_HEADER_PAIRS,
      settings: { enablePush: false, maxHeaderListSize: MAX_HEADER_BYTES },
    });
    // The stream gets the error too; unheard here, it would end the process.
    this.session.on('error', () => undefined).on('close', onClose);
    this.session.on('timeout', () => this.busy || onClose()).setTimeout(IDLE_MS);
  }

  /** Throws if the server has said that it takes no more requests. */
  post({ method = 'POST', path, headers, body }: HttpRequest, listener: AnswerListener): void {
    const head: OutgoingHttpHeaders = { ':method': method, ':path': path, 'content-length': body.length };
    // HTTP/2 forbids the spaces around a value that HTTP/1 ignores.
    for (let at = 0; at < headers.length; at += 2) head[headers[at]!.toLowerCase()] = headers[at + 1]!.trim();
    const stream = this.session.request(head);
    this.busy = true;
    let answered = false;
    stream.on('response', (answerHeaders) => {
      answered = true;
      listener.onHead(answerHeaders[':status']!, answerHeaders);
    });
    stream.on('data', (chunk: Buffer) => listener.onData(chunk));
    stream.on('error', (error) => listener.onError(error));
    // A server that has answered need not read the rest of the request.
    stream.on('end', () => answered && stream.destroy());
    stream.on('close', () => {
      this.busy = false;
      if (answered) listener.onEnd();
      else listener.onError(new Error('the request was closed with no answer'));
    });
    stream.end(body);
  }

  close(): void {
    this.session.destroy();
  }
}
