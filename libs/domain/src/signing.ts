import { createHmac, sign } from 'node:crypto';
import { isPrivateKey, isPublicKey, privateKeyOf } from './ed25519';
import type { EndpointSecrets, LegacySignature, Signing, SigningKey } from './endpoint';

const PREFIX = 'whsec_';
const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{4}|[A-Za-z0-9+/]{3}=?|[A-Za-z0-9+/]{2}={0,2})$/;

export function secretFromBytes(bytes: Buffer): string {
  return PREFIX + bytes.toString('base64');
}

/** Receivers' libraries decode what follows `whsec_`, so it has to be base64. Some senders leave its padding out. */
export function isUsableSecret(secret: string): boolean {
  return !secret.startsWith(PREFIX) || BASE64.test(secret.slice(PREFIX.length));
}

/** A secret without what pasting added to it. Spaces may be part of one that is not base64. */
export function unpastedSecret(text: string): string {
  const trimmed = text.trim();
  const isBase64 = trimmed.startsWith(PREFIX) || isPrivateKey(trimmed) || isPublicKey(trimmed);
  return isBase64 ? trimmed : text.replace(/\r?\n$/, '');
}

function standardKey(secret: string): Buffer {
  return secret.startsWith(PREFIX) ? Buffer.from(secret.slice(PREFIX.length), 'base64') : Buffer.from(secret);
}

/** The `whsec_` spelling of any secret, for Standard Webhooks libraries. */
export function standardSecret(secret: string): string {
  return secretFromBytes(standardKey(secret));
}

export interface Signed {
  id: string;
  /** In seconds. */
  timestamp: number;
  body: Buffer;
}

export const signingOf = (key: SigningKey): Signing => (key.private_key ? 'ed25519' : 'hmac');

/** The keys that sign at this time, oldest first. */
export function keysAt(secrets: EndpointSecrets, now: number): SigningKey[] {
  return secrets.previous && now < secrets.previous.until ? [secrets.previous, secrets] : [secrets];
}

/** Those that can key an HMAC. A public key must not: anyone could make that signature. */
export function sharedSecretsOf(keys: SigningKey[]): string[] {
  return keys.filter((key) => !key.private_key).map((key) => key.secret);
}

/** The `webhook-signature` header. Text stands for a shared secret. */
export function standardSignature(keys: (SigningKey | string)[], { id, timestamp, body }: Signed): string {
  const head = `${id}.${timestamp}.`;
  const signWith = (key: SigningKey): string =>
    key.private_key
      ? `v1a,${sign(null, Buffer.concat([Buffer.from(head), body]), privateKeyOf(key)).toString('base64')}`
      : `v1,${createHmac('sha256', standardKey(key.secret)).update(head).update(body).digest('base64')}`;
  return keys.map((key) => signWith(typeof key === 'string' ? { secret: key } : key)).join(' ');
}

/** The `surehook-signature` header, in the scheme that Stripe's libraries verify. */
export function timestampedSignature(secrets: string[], { timestamp, body }: Signed): string {
  const mac = (secret: string): string =>
    createHmac('sha256', secret).update(`${timestamp}.`).update(body).digest('hex');
  return `t=${timestamp},${secrets.map((secret) => `v1=${mac(secret)}`).join(',')}`;
}

export function legacySignature(secret: string, body: Buffer, { encoding, prefix = '' }: LegacySignature): string {
  return prefix + createHmac('sha256', secret).update(body).digest(encoding);
}
