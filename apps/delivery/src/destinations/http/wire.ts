import type { TlsIdentity } from './tls-identity';

/** Where a connection leads, and as whom. Requests share a connection only if they agree on both. */
export interface Route {
  origin: string;
  identity?: TlsIdentity;
}

export const keyOf = ({ origin, identity }: Route): string => (identity ? `${origin} ${identity.id}` : origin);

export interface HttpRequest {
  /** POST unless given. */
  method?: string;
  /** With the query. */
  path: string;
  /** Names and values in turn. */
  headers: string[];
  body: Buffer;
}

/** By lower-case name. */
export type AnswerHeaders = Record<string, string | string[] | undefined>;

/** An answer of which only the status line is known to be sound, with whatever else could be made out. */
export interface OddAnswer {
  status: number;
  headers: AnswerHeaders;
  body: Buffer;
}

/** Hears of the answer to one request. Interim answers, such as `100 Continue`, never reach it. */
export interface AnswerListener {
  /** The status line has come, but not all of the headers. `soFar` gives the answer as it stands when it is called. */
  onStatusLine(soFar: () => OddAnswer): void;
  onHead(status: number, headers: AnswerHeaders): void;
  onData(chunk: Buffer): void;
  onEnd(): void;
  onError(error: Error): void;
}

/** One version of HTTP, spoken over a socket that is open already. */
export interface Wire {
  post(request: HttpRequest, listener: AnswerListener): void;
  close(error: Error | null): void;
}
