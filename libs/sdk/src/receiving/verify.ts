import { createHmac, timingSafeEqual } from 'node:crypto';
import type { WebhookEvent } from '../event';

export type RawBody = Uint8Array | ArrayBuffer | string;
export type WebhookHeaders = { get(name: string): string | null } | Record<string, string | string[] | undefined>;

export interface VerifyOptions {
  /** How far the signed time may lie from now, either way. 300 by default. */
  toleranceSeconds?: number;
  /** The timestamped scheme's header, where the sender has renamed `surehook-signature`. */
  signatureHeader?: string;
}

export type VerificationFault = 'parsed_body' | 'missing_header' | 'malformed_header' | 'mismatch' | 'stale';

export class VerificationError extends Error {
  override readonly name = 'VerificationError';

  constructor(
    readonly code: VerificationFault,
    message: string,
  ) {
    super(message);
  }
}

export interface Signed {
  scheme: 'standard' | 'timestamped';
  /** The `webhook-id`, which only the standard scheme signs. */
  id?: string;
  /** In seconds. */
  timestamp: number;
}

/** What a request's headers say, in either scheme. */
interface Claim extends Omit<Signed, 'timestamp'> {
  timestamp: string;
  signatures: string[];
  sign(secret: string, body: Uint8Array): string;
}

/**
 * Gives the parsed body, or throws a `VerificationError`. Any one of several secrets may match. The `webhook-*` headers
 * are used where the request has them, and else the timestamped one.
 */
export function verify<Body = WebhookEvent>(
  body: RawBody,
  headers: WebhookHeaders,
  secret: string | string[],
  options?: VerifyOptions,
): Body {
  verifySignature(body, headers, secret, options);
  return JSON.parse(bytesOf(body).toString());
}

/** As `verify`, but leaves the body unparsed and tells how and when it was signed. */
export function verifySignature(
  body: RawBody,
  headers: WebhookHeaders,
  secret: string | string[],
  { toleranceSeconds = 300, signatureHeader = 'surehook-signature' }: VerifyOptions = {},
): Signed {
  const secrets = secretsOf(secret);
  const bytes = bytesOf(body);
  const { scheme, id, timestamp, signatures, sign } = readClaim(headers, signatureHeader);
  if (!/^\d{1,12}$/.test(timestamp)) {
    throw new VerificationError('malformed_header', 'The timestamp is not a number of seconds');
  }
  if (signatures.length === 0) throw new VerificationError('malformed_header', 'The header has no v1 signature');
  const expected = secrets.map((one) => sign(one, bytes));
  if (!signatures.some((given) => expected.some((wanted) => equalInConstantTime(given, wanted)))) {
    throw new VerificationError('mismatch', 'No signature matches this body and secret');
  }
  const age = Math.floor(Date.now() / 1000) - Number(timestamp);
  // Written so that a tolerance of NaN, as from an unset variable, refuses all.
  if (!(Math.abs(age) <= toleranceSeconds)) {
    const when = age > 0 ? `${age} s ago` : `${-age} s in the future`;
    throw new VerificationError('stale', `It was signed ${when}, and the tolerance is ${toleranceSeconds} s`);
  }
  return { scheme, id, timestamp: Number(timestamp) };
}

/** Anyone can sign with an empty key, so an unset variable must never pass for a secret. */
export function secretsOf(secret: string | string[]): string[] {
  const secrets = [secret].flat();
  if (secrets.length === 0 || secrets.some((one) => typeof one !== 'string' || standardKey(one).length === 0)) {
    throw new TypeError("The endpoint's secret is missing or empty");
  }
  return secrets;
}

export function bytesOf(body: RawBody): Buffer {
  if (typeof body === 'string') return Buffer.from(body);
  if (ArrayBuffer.isView(body)) return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  if (body?.[Symbol.toStringTag] === 'ArrayBuffer') return Buffer.from(body);
  throw new VerificationError(
    'parsed_body',
    'The signature covers the raw bytes, but this body was parsed or is missing. ' +
      'Read it before any JSON parser runs: in Express, put the route above express.json()',
  );
}

function readClaim(headers: WebhookHeaders, timestampedHeader: string): Claim {
  const standard = readHeader(headers, 'webhook-signature');
  if (standard) {
    const [id, timestamp] = [requireHeader(headers, 'webhook-id'), requireHeader(headers, 'webhook-timestamp')];
    return {
      scheme: 'standard',
      id,
      timestamp,
      signatures: valuesAfter('v1,', standard.split(/,? /)),
      sign: (secret, body) =>
        createHmac('sha256', standardKey(secret)).update(`${id}.${timestamp}.`).update(body).digest('base64'),
    };
  }
  const fields = requireHeader(headers, timestampedHeader, `webhook-signature or ${timestampedHeader}`).split(/, ?/);
  const [timestamp = ''] = valuesAfter('t=', fields);
  return {
    scheme: 'timestamped',
    timestamp,
    signatures: valuesAfter('v1=', fields),
    sign: (secret, body) => createHmac('sha256', secret).update(`${timestamp}.`).update(body).digest('hex'),
  };
}

function readHeader(headers: WebhookHeaders, name: string): string {
  const value =
    typeof headers.get === 'function'
      ? headers.get(name)
      : Object.entries(headers).find(([spelled]) => spelled.toLowerCase() === name.toLowerCase())?.[1];
  return [value].flat().join(', ').trim();
}

function requireHeader(headers: WebhookHeaders, name: string, shown = name): string {
  const value = readHeader(headers, name);
  if (!value) throw new VerificationError('missing_header', `The request has no ${shown} header`);
  return value;
}

function valuesAfter(prefix: string, fields: string[]): string[] {
  return fields.filter((field) => field.startsWith(prefix)).map((field) => field.slice(prefix.length));
}

function standardKey(secret: string): Buffer {
  return secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : Buffer.from(secret);
}

function equalInConstantTime(given: string, wanted: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(wanted)];
  return a.length === b.length && timingSafeEqual(a, b);
}
