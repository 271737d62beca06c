import * as net from 'node:net';
import * as tls from 'node:tls';
import { listen } from '#surehook/testing';

export type Reply = 'ok' | 'unavailable' | 'never';
export type OnRequest = (head: string, body: Buffer) => Reply;

const ANSWERS = {
  ok: Buffer.from('HTTP/1.1 204 No Content\r\n\r\n'),
  unavailable: Buffer.from('HTTP/1.1 503 Service Unavailable\r\ncontent-length: 0\r\n\r\n'),
};

export interface Sink {
  /** The fields of the endpoint whose requests begin `POST /ROUTE`. */
  endpoint(route: number): { url: string; [field: string]: unknown };
  close(): unknown;
}

/**
 * The least HTTP server that will do. It shares the cores with what it measures, and a costlier one would lower the
 * ceiling more than Surehook's rate, which would flatter the share.
 */
export async function startSink(onRequest: OnRequest, certificate?: tls.TlsOptions): Promise<Sink> {
  const sockets = new Set<net.Socket>();
  const accept = (socket: net.Socket): void => {
    sockets.add(socket);
    socket.setNoDelay().on('close', () => sockets.delete(socket));
    socket.on('error', () => socket.destroy());
    answerRequests(socket, onRequest);
  };
  const server = certificate ? tls.createServer(certificate, accept) : net.createServer(accept);
  const origin = `${certificate ? 'https' : 'http'}://127.0.0.1:${await listen(server)}`;
  return {
    endpoint: (route) => ({ url: `${origin}/${route}` }),
    close() {
      server.close();
      sockets.forEach((socket) => socket.destroy());
    },
  };
}

// Senders do not pipeline, so a socket holds at most one request at a time.
function answerRequests(socket: net.Socket, onRequest: OnRequest): void {
  let partial: Buffer | undefined;
  socket.on('data', (chunk: Buffer) => {
    const bytes = (partial = partial ? Buffer.concat([partial, chunk]) : chunk);
    const bodyStart = bytes.indexOf('\r\n\r\n') + 4;
    if (bodyStart < 4) return;
    const head = bytes.toString('latin1', 0, bodyStart);
    if (bytes.length - bodyStart < Number(/^content-length: (\d+)/im.exec(head)?.[1])) return;
    partial = undefined;
    const reply = onRequest(head, bytes.subarray(bodyStart));
    if (reply !== 'never') socket.write(ANSWERS[reply]);
  });
}
