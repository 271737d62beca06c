import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import type { SigningKey } from './endpoint';

const [PRIVATE_PREFIX, PUBLIC_PREFIX] = ['whsk_', 'whpk_'];
const SEED_BYTES = 32;
/** What PKCS #8 puts before the seed of an ed25519 key. */
const PKCS8_HEAD = Buffer.from('302e020100300506032b657004220420', 'hex');

export const isPrivateKey = (text: string): boolean => text.startsWith(PRIVATE_PREFIX);
export const isPublicKey = (text: string): boolean => text.startsWith(PUBLIC_PREFIX);

const bytesOf = (privateKey: string): Buffer => Buffer.from(privateKey.slice(PRIVATE_PREFIX.length), 'base64');

const objectOf = (seed: Buffer): KeyObject =>
  createPrivateKey({ key: Buffer.concat([PKCS8_HEAD, seed]), format: 'der', type: 'pkcs8' });

const publicHalfOf = (seed: Buffer): Buffer =>
  Buffer.from(createPublicKey(objectOf(seed)).export({ format: 'jwk' }).x!, 'base64url');

/** The pair that 32 random bytes stand for. */
export function keyPairFrom(seed: Buffer): SigningKey {
  return {
    secret: PUBLIC_PREFIX + publicHalfOf(seed).toString('base64'),
    private_key: PRIVATE_PREFIX + seed.toString('base64'),
  };
}

/** Senders write a `whsk_` key as the seed alone, as the seed and then the public key (Svix, Go, NaCl), or as PKCS #8. */
function seedOf(privateKey: string): Buffer | undefined {
  if (!/^[\w+/-]+={0,2}$/.test(privateKey)) return undefined;
  const bytes = bytesOf(privateKey);
  const seed = bytes.subarray(0, SEED_BYTES);
  if (bytes.length === SEED_BYTES) return seed;
  if (bytes.length === 2 * SEED_BYTES) return publicHalfOf(seed).equals(bytes.subarray(SEED_BYTES)) ? seed : undefined;
  return bytes.subarray(0, -SEED_BYTES).equals(PKCS8_HEAD) ? bytes.subarray(-SEED_BYTES) : undefined;
}

/** The pair of a `whsk_` key, or nothing if it is damaged. */
export function readPrivateKey(privateKey: string): SigningKey | undefined {
  const seed = seedOf(privateKey);
  return seed && keyPairFrom(seed);
}

/** Reading a key takes many times longer than signing with it. */
const opened = new WeakMap<SigningKey, KeyObject>();

export function privateKeyOf(key: SigningKey): KeyObject {
  if (!opened.has(key)) opened.set(key, objectOf(bytesOf(key.private_key!)));
  return opened.get(key)!;
}
