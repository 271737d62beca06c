import fc from 'fast-check';
import { generateKeyPairSync } from 'node:crypto';
import { keyPairFrom, readPrivateKey } from './ed25519';
import { standardSignature } from './signing';

const bytesOf = (key) => Buffer.from(key.slice(5), 'base64');

it('has the public key of the first test of RFC 8032', () => {
  const seed = Buffer.from('9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60', 'hex');
  expect(bytesOf(keyPairFrom(seed).secret).toString('hex')).toBe(
    'd75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a',
  );
});

it('reads a key as a seed or a pair, in either alphabet, and refuses a pair whose halves do not fit', () => {
  const forms = fc.property(fc.uint8Array({ minLength: 32, maxLength: 32 }), fc.nat(63), (bytes, at) => {
    const seed = Buffer.from(bytes);
    const pair = keyPairFrom(seed);
    const whole = Buffer.concat([seed, bytesOf(pair.secret)]);
    for (const form of [seed, whole]) {
      for (const alphabet of ['base64', 'base64url'])
        expect(readPrivateKey(`whsk_${form.toString(alphabet)}`)).toEqual(pair);
    }
    whole[at] ^= 1;
    expect(readPrivateKey(`whsk_${whole.toString('base64')}`)).toBeUndefined();
  });
  fc.assert(forms, { seed: 1, numRuns: 30 });
});

it('reads PKCS #8', () => {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const pair = readPrivateKey(`whsk_${privateKey.export({ format: 'der', type: 'pkcs8' }).toString('base64')}`);
  expect(bytesOf(pair.secret).toString('base64url')).toBe(publicKey.export({ format: 'jwk' }).x);
});

it.each(['', 'c2hvcnQ=', 'A'.repeat(64), `${'A'.repeat(43)}!`])('refuses whsk_%s', (text) => {
  expect(readPrivateKey(`whsk_${text}`)).toBeUndefined();
});

it('signs with a stored whsk_ secret as an HMAC, as it always has', () => {
  const pair = keyPairFrom(Buffer.alloc(32, 1));
  const signed = { id: 'evt_1', timestamp: 1, body: Buffer.from('{}') };
  expect(standardSignature([{ secret: pair.private_key }, pair], signed)).toMatch(/^v1,\S{44} v1a,\S{88}$/);
});
