import { OwnFailure } from '../../attempt/own-failure';

export type UnreachableCause = 'dns' | 'connect' | 'tls' | 'timeout' | 'blocked';

/** What came of a request. A receiver's failure is a value, not an exception. */
export type Outcome =
  | { kind: 'answered'; status: number; excerpt: string; retryAfter?: string; location?: string }
  | { kind: 'unreachable'; cause: UnreachableCause; reason: string };

/** Thrown while connecting, where the stage that failed is known. */
export class Unreachable extends Error {
  constructor(
    override readonly cause: UnreachableCause,
    reason: string,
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
  UND_ERR_HEADERS_OVERFLOW: "the answer's headers are too large",
  CERT_HAS_EXPIRED: 'the certificate has expired',
  CERT_NOT_YET_VALID: 'the certificate is not valid yet',
  ERR_TLS_CERT_ALTNAME_INVALID: 'the certificate is for another host name',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'the certificate is self-signed',
  SELF_SIGNED_CERT_IN_CHAIN: 'the certificate comes from an unknown authority',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: 'the certificate comes from an unknown authority, or its chain is incomplete',
  ERR_SSL_WRONG_VERSION_NUMBER: 'the server does not speak TLS on this port',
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

export function plainWords(error: NodeJS.ErrnoException): string {
  return PLAIN_WORDS[error.code ?? ''] ?? (error.message || String(error.code));
}

export function unreachable(error: Error): Outcome {
  const cause = error instanceof Unreachable ? error.cause : 'connect';
  return { kind: 'unreachable', cause, reason: `${STAGES[cause]}: ${plainWords(error)}` };
}

export function failedAt(cause: UnreachableCause): (error: Error) => never {
  return (error) => {
    if (error instanceof Unreachable) throw error;
    throw asOwnFailure(error) ?? new Unreachable(cause, plainWords(error));
  };
}
