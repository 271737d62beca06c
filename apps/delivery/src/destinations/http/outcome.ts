import { judgeStatus } from '#surehook/domain';
import { STATUS_CODES } from 'node:http';
import { OwnFailure } from '../../attempt/own-failure';
import type { Outcome, UnreachableCause } from '../destination';
import { isOpenSslError, tlsWords } from './tls-words';

/** Thrown while connecting, where the stage that failed is known. */
export class Unreachable extends Error {
  constructor(
    override readonly cause: UnreachableCause,
    reason: string,
    /** That of the error behind it. */
    readonly code?: string,
  ) {
    super(reason);
  }
}

const PLAIN_WORDS: Record<string, string> = {
  ENOTFOUND: 'no such host',
  ENODATA: 'the host has no address',
  ESERVFAIL: 'the name server failed',
  ETIMEOUT: 'the name server did not answer',
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the connection was reset',
  EPIPE: 'the connection was closed',
  EHOSTUNREACH: 'no route to the host',
  ENETUNREACH: 'no route to the network',
  UND_ERR_SOCKET: 'the connection was closed with no answer',
  ETIMEDOUT: 'the connection timed out',
  ERR_HTTP2_ERROR: 'the answer does not match the HTTP/2 protocol',
  ERR_HTTP2_SESSION_ERROR: 'the server ended the HTTP/2 connection with no answer',
  ERR_HTTP2_STREAM_ERROR: 'the HTTP/2 request was reset with no answer',
  ERR_HTTP2_STREAM_CANCEL: 'the connection was closed with no answer',
};

const STAGES: Record<UnreachableCause, string> = {
  dns: 'DNS lookup failed',
  connect: 'Connection failed',
  tls: 'TLS handshake failed',
  timeout: 'Timeout',
  blocked: 'Blocked address',
};

/** What the system refuses to this process, wherever the request was to go. */
const SHORTAGES: Record<string, string> = {
  EMFILE: 'the process is out of file descriptors: raise its limit, or lower SUREHOOK_MAX_SOCKETS',
  ENFILE: 'the machine is out of file descriptors',
  ENOBUFS: 'the machine is out of memory for sockets',
  ENOMEM: 'the machine is out of memory',
};

/** The error as a failure of our own, if it is one. */
export function asOwnFailure(error: NodeJS.ErrnoException): OwnFailure | undefined {
  if (error instanceof OwnFailure) return error;
  const shortage = SHORTAGES[error.code ?? ''];
  return shortage ? new OwnFailure(shortage) : undefined;
}

export function plainWords(error: NodeJS.ErrnoException, cause?: UnreachableCause): string {
  const known = PLAIN_WORDS[error.code ?? ''];
  if (known) return known;
  return cause === 'tls' || isOpenSslError(error) ? tlsWords(error) : error.message || String(error.code);
}

export interface Answer extends Pick<Outcome, 'excerpt' | 'truncated' | 'retryAfter' | 'etag'> {
  status: number;
  location?: string;
}

export function answered({ status, excerpt, truncated, retryAfter, etag, location }: Answer): Outcome {
  const { kind, retries } = judgeStatus(status);
  const error = kind === 'ok' ? undefined : statusWords(status, location);
  return { kind, retries, error, status, excerpt, truncated, retryAfter, etag };
}

function statusWords(status: number, location = 'none'): string {
  const words = `Answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  return status >= 400 ? words : `${words}, and redirects are not followed. Location: ${location.slice(0, 2048)}`;
}

export function unreachable(error: Error): Outcome {
  // Under TLS 1.3, a server that wants a client certificate says so only after the handshake has seemed to succeed.
  const { cause, message } = asUnreachable(error, isOpenSslError(error) ? 'tls' : 'connect');
  return { kind: 'unavailable', cause, error: `${STAGES[cause]}: ${message}` };
}

export function failedAt(cause: UnreachableCause): (error: Error) => never {
  return (error) => {
    throw asOwnFailure(error) ?? asUnreachable(error, cause);
  };
}

function asUnreachable(error: NodeJS.ErrnoException, cause: UnreachableCause): Unreachable {
  return error instanceof Unreachable ? error : new Unreachable(cause, plainWords(error, cause), error.code);
}
