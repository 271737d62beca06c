import { createHmac, timingSafeEqual } from 'node:crypto';
import type { WebhookEvent } from '../event';
import { isPublicKey, isSignedBy, publicKeyOf } from './public-key';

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
  /** The HMACs. */
  signatures: string[];
  /** Those made with ed25519, which only the standard scheme has. */
  keySignatures: string[];
  sign(secret: string, body: Uint8Array): string;
}

/**
 * Gives the parsed body, or throws a `VerificationError`. A secret may be a public key (`whpk_…`), and any one of several
 * may match. The `webhook-*` headers are used where the request has them, and else the timestamped one.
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
  const claim = readClaim(headers, signatureHeader);
  const { scheme, id, timestamp } = claim;
  if (!/^\d{1,12}$/.test(timestamp)) {
    throw new VerificationError('malformed_header', 'The timestamp is not a number of seconds');
  }
  requireSignatureFor(secrets, claim);
  if (!secrets.some((one) => matches(one, claim, bytes))) {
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

function requireSignatureFor(secrets: string[], { signatures, keySignatures }: Claim): void {
  if (secrets.some((one) => (isPublicKey(one) ? keySignatures : signatures).length > 0)) return;
  const hint =
    keySignatures.length > 0 ? ". It has a v1a signature, which takes the endpoint's public key (whpk_…)" : '';
  const version = secrets.every(isPublicKey) ? 'v1a' : 'v1';
  throw new VerificationError('malformed_header', `The header has no ${version} signature${hint}`);
}

/** A public key never keys an HMAC, since anyone who knows it could make that signature. */
function matches(secret: string, { id, timestamp, signatures, keySignatures, sign }: Claim, body: Buffer): boolean {
  if (isPublicKey(secret)) {
    return isSignedBy(secret, Buffer.concat([Buffer.from(`${id}.${timestamp}.`), body]), keySignatures);
  }
  const wanted = sign(secret, body);
  return signatures.some((given) => equalInConstantTime(given, wanted));
}

/** Anyone can sign with an empty key, so an unset variable must never pass for a secret. */
export function secretsOf(secret: string | string[]): string[] {
  const secrets = [secret].flat();
  if (secrets.length === 0 || secrets.some((one) => typeof one !== 'string' || standardKey(one).length === 0)) {
    throw new TypeError("The endpoint's secret is missing or empty");
  }
  // A damaged key is then found as the server starts, not by its first webhook.
  secrets.filter(isPublicKey).forEach(publicKeyOf);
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
      keySignatures: valuesAfter('v1a,', standard.split(/,? /)),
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
    keySignatures: [],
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
