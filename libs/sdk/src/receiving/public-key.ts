import { createPublicKey, type KeyObject, verify } from 'node:crypto';

/** Each check reads the whole body, so a stranger must not be able to ask for hundreds. A rotation needs two. */
const MAX_SIGNATURES = 16;

/** Also with the quotes or spaces that a settings file left around it, so that it never passes for a shared secret. */
export const isPublicKey = (secret: string): boolean => /^[\s"']*whpk_/.test(secret);

export function publicKeyOf(secret: string): KeyObject {
  const bytes = Buffer.from(secret.replace(/^.*?whpk_/s, ''), 'base64');
  if (bytes.length !== 32) throw new TypeError("The endpoint's public key must have 32 bytes in base64 after whpk_");
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: bytes.toString('base64url') } });
}

export function isSignedBy(publicKey: string, content: Buffer, signatures: string[]): boolean {
  const key = publicKeyOf(publicKey);
  return signatures.slice(0, MAX_SIGNATURES).some((given) => verify(null, content, key, Buffer.from(given, 'base64')));
}
