import { createHmac } from 'node:crypto';
import type { LegacySignature } from './endpoint';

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
  return trimmed.startsWith(PREFIX) ? trimmed : text.replace(/\r?\n$/, '');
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

/** The `webhook-signature` header. */
export function standardSignature(secrets: string[], { id, timestamp, body }: Signed): string {
  const sign = (secret: string): string =>
    createHmac('sha256', standardKey(secret)).update(`${id}.${timestamp}.`).update(body).digest('base64');
  return secrets.map((secret) => `v1,${sign(secret)}`).join(' ');
}

/** The `surehook-signature` header, in the scheme that Stripe's libraries verify. */
export function timestampedSignature(secrets: string[], { timestamp, body }: Signed): string {
  const sign = (secret: string): string =>
    createHmac('sha256', secret).update(`${timestamp}.`).update(body).digest('hex');
  return `t=${timestamp},${secrets.map((secret) => `v1=${sign(secret)}`).join(',')}`;
}

export function legacySignature(secret: string, body: Buffer, { encoding, prefix = '' }: LegacySignature): string {
  return prefix + createHmac('sha256', secret).update(body).digest(encoding);
}
