import {
  type FieldError,
  Invalid,
  isPrivateKey,
  isPublicKey,
  keyPairFrom,
  keysAt,
  readPrivateKey,
  secretFromBytes,
  type Signing,
  type SigningKey,
  signingOf,
} from '#surehook/domain';
import { randomBytes } from 'node:crypto';
import type { OpenEndpoint } from './apply-change';
import type { EndpointRow } from './endpoint.entity';

const CHANGEOVER_MS = 24 * 3600_000;

/** The key that a request gives, or a new one. `present` is how the endpoint signs unless the request says otherwise. */
export function keyFor({ secret, signing }: { secret?: string; signing?: Signing }, present: Signing): SigningKey {
  const isPair = (signing ?? present) === 'ed25519';
  if (secret === undefined) return isPair ? keyPairFrom(randomBytes(32)) : { secret: secretFromBytes(randomBytes(32)) };
  if (isPublicKey(secret)) refuse('is a public key, which cannot sign: give the private key, which starts with whsk_');
  if (!isPrivateKey(secret)) {
    return isPair ? refuse('must be a private key that starts with whsk_, unless signing is set to hmac') : { secret };
  }
  if (signing === 'hmac') refuse('is an ed25519 key, so signing must be ed25519 or be left out');
  return (
    readPrivateKey(secret) ?? refuse('must have an ed25519 seed in base64 after whsk_, alone or with its public key')
  );
}

function refuse(message: string): never {
  throw Invalid.field('secret', message);
}

/** The columns that let answers tell of the key without opening it. */
export function keyColumns(key: SigningKey): Pick<EndpointRow, 'signing' | 'public_key'> {
  return { signing: signingOf(key), public_key: key.private_key ? key.secret : null };
}

/** The present key signs too for `overlapMs`, and any older one stops. */
export function replaceKey({ row, secrets }: OpenEndpoint, key: SigningKey, overlapMs: number): void {
  const { secret, private_key } = secrets;
  secrets.previous = overlapMs > 0 ? { secret, private_key, until: Date.now() + overlapMs } : undefined;
  [secrets.secret, secrets.private_key] = [key.secret, key.private_key];
  Object.assign(row, keyColumns(key));
}

/** It is a rotation, so that the receiver has time to follow. Changing back in that time restores the key that it knows. */
export function changeSigning(endpoint: OpenEndpoint, signing: Signing): void {
  if (signing === signingOf(endpoint.secrets)) return;
  const earlier = keysAt(endpoint.secrets, Date.now()).find((key) => signingOf(key) === signing);
  replaceKey(endpoint, earlier ?? keyFor({}, signing), CHANGEOVER_MS);
}

export function signingErrors({ signing, legacy_signature }: EndpointRow): FieldError[] {
  if (signing !== 'ed25519' || !legacy_signature) return [];
  return [{ path: 'signing', message: 'cannot be ed25519 with a legacy_signature, which needs a shared secret' }];
}
