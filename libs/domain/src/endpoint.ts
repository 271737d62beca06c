import type { EndpointAuth } from './destinations/auth';

export const ENDPOINT_STATUSES = ['enabled', 'paused', 'disabled'] as const;
export type EndpointStatus = (typeof ENDPOINT_STATUSES)[number];

/** Which of an endpoint's deliveries wait for each other: none, those that share a subject, or all. */
export const ORDERINGS = ['none', 'subject', 'endpoint'] as const;
export type Ordering = (typeof ORDERINGS)[number];

/** Where an endpoint's deliveries go. A `pull` endpoint is sent nothing: its owner reads its events. */
export const DESTINATIONS = ['http', 'kafka', 'rabbitmq', 'sqs', 'kinesis', 's3', 'pull'] as const;
export type DestinationName = (typeof DESTINATIONS)[number];

/** With a secret that the receiver shares, or with a private key whose public key it holds. */
export const SIGNINGS = ['hmac', 'ed25519'] as const;
export type Signing = (typeof SIGNINGS)[number];

/** Another sender's prefix, under which the Standard Webhooks headers are sent a second time. */
export const HEADER_PREFIXES = ['svix'] as const;
export type HeaderPrefix = (typeof HEADER_PREFIXES)[number];

export const prefixedHeaders = (prefix: HeaderPrefix): string[] =>
  ['id', 'timestamp', 'signature'].map((part) => `${prefix}-${part}`);

/** Why an endpoint's backlog is not moving faster. */
export const HOLD_REASONS = [
  'paused',
  'retry_after',
  'breaker',
  'rate_limit',
  'concurrency',
  'operator',
  'batch',
  'order',
] as const;
export type HoldReason = (typeof HOLD_REASONS)[number];

export interface SigningKey {
  /** What the receiver verifies with, and so all that is ever shown: the shared secret, or the public key. */
  secret: string;
  /** Only for ed25519. A `secret` without it is an HMAC's, whatever it starts with. */
  private_key?: string;
}

/**
 * What an endpoint's secrets are bound to. Release 0.1.0 knows only the id, so it cannot open those of another
 * destination, and sends nothing. It would otherwise POST to a queue's URL, and a broker's URL would end its process.
 */
export function sealOwnerOf({ id, destination }: { id: string; destination: DestinationName }): string {
  return destination === 'http' ? id : `${id} ${destination}`;
}

/** The part of an endpoint that is encrypted at rest. */
export interface EndpointSecrets extends SigningKey {
  /** Signs too until then, in milliseconds since 1970. */
  previous?: SigningKey & { until: number };
  headers?: Record<string, string>;
  tls?: EndpointTls;
  /** The names of those whose values may be shown again. */
  readable_headers?: string[];
  /** `user:password` from the URL, decoded. The stored URL has neither. */
  credentials?: string;
  auth?: EndpointAuth;
}

/** As PEM. `cert` is the client's certificate followed by its chain, and goes with `key`. */
export interface EndpointTls {
  cert?: string;
  key?: string;
  ca?: string;
}

export interface LegacySignature {
  header: string;
  encoding: 'hex' | 'base64';
  prefix?: string;
}

/** It is `true` on a test event, and absent from any other. A `raw` body has no other mark. */
export const TEST_HEADER = 'surehook-test';

const OWN_HEADERS = new Set([
  ...['webhook-id', 'webhook-timestamp', 'webhook-signature', 'surehook-attempt', TEST_HEADER, 'traceparent'],
  ...['host', 'content-type', 'content-length', 'content-encoding', 'transfer-encoding', 'te', 'trailer'],
  ...['connection', 'keep-alive', 'upgrade', 'expect', 'proxy-authorization', 'proxy-connection'],
]);

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]{1,128}$/;
export const HEADER_TEXT = /^[\t\x20-\x7e]*$/;

/** Whether users may set this header: a valid name, and no part of the framing, a signature or `alsoTaken`. */
export function isCustomHeaderName(name: string, ...alsoTaken: string[]): boolean {
  const lower = name.toLowerCase();
  const taken = OWN_HEADERS.has(lower) || alsoTaken.some((other) => other.toLowerCase() === lower);
  return HEADER_NAME.test(name) && !taken;
}
