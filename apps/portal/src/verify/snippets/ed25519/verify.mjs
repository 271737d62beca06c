import { createPublicKey, verify as verifySignature } from 'node:crypto';

// `publicKey` starts with whpk_. `body` is the request's raw bytes, as from express.raw().
export function verify(publicKey, headers, body) {
  const id = headers['webhook-id'];
  const timestamp = headers['webhook-timestamp'];
  const age = Math.abs(Date.now() / 1000 - Number(timestamp));
  if (Number.isNaN(age) || age > 300) return false;

  const x = Buffer.from(publicKey.slice(5), 'base64').toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  const signed = Buffer.concat([Buffer.from(`${id}.${timestamp}.`), body]);

  // There are two signatures while a key is being rotated.
  return (headers['webhook-signature'] ?? '')
    .split(' ', 2)
    .filter((given) => given.startsWith('v1a,'))
    .some((given) => verifySignature(null, signed, key, Buffer.from(given.slice(4), 'base64')));
}
