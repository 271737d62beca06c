import { certify } from '#surehook/testing';
import { execFileSync } from 'node:child_process';
import { createPrivateKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { readTls } from './read-tls';

const DAY_MS = 86_400_000;
const root = certify('Root');
const issuing = certify('Issuing', { by: root, days: 20 });
const leaf = certify('shop', { by: issuing, days: 40 });
const given = { cert: leaf.cert + issuing.cert, key: leaf.key, ca: issuing.cert + root.cert };
const read = (tls, inDays = 0) => readTls(tls, Date.now() + inDays * DAY_MS);
const endOf = ({ cert }) => new Date(new X509Certificate(cert).validTo).toISOString();
const exported = (options) => createPrivateKey(leaf.key).export({ format: 'pem', ...options });

it('tells whose certificate it is, and when its chain and the last authority expire', () => {
  expect(read(given)).toEqual({
    tls: given,
    summary: {
      subject: 'CN=shop',
      issuer: 'CN=Issuing',
      fingerprint: new X509Certificate(leaf.cert).fingerprint256,
      expires_at: endOf(issuing),
      ca_subject: 'CN=Root',
      ca_expires_at: endOf(root),
    },
  });
});

it.each([
  ['with CRLF and a byte order mark', (pem) => `\uFEFF${pem.replaceAll('\n', '\r\n')}`],
  ['with notes between', (pem) => pem.replaceAll('-----BEGIN', 'Bag Attributes\n  name: é\n-------\n-----BEGIN')],
  ['indented', (pem) => pem.replace(/^/gm, '    ')],
  ['on one line', (pem) => pem.replaceAll('\n', ' ').trim()],
  ['from a JSON string', JSON.stringify],
])('reads PEM %s like a clean one', (_, paste) => {
  expect(read({ cert: paste(given.cert), key: paste(given.key), ca: paste(given.ca) })).toEqual(read(given));
});

it('takes one file for both, a chain with its root first, and an older form of key', () => {
  const both = issuing.cert + exported({ type: 'sec1' }) + leaf.cert;
  expect(read({ ...given, cert: both, key: both })).toEqual(read(given));
});

it('keeps no key that came with an authority', () => {
  expect(read({ ca: root.key + root.cert }).tls).toEqual({ ca: root.cert });
});

const passphrase = { cipher: 'aes-256-cbc', passphrase: 'hush' };
const request = execFileSync('openssl', 'req -new -nodes -subj /CN=a -newkey ed25519 -keyout -'.split(' '), {
  stdio: 'pipe',
});
const x25519 = generateKeyPairSync('x25519').privateKey.export({ format: 'pem', type: 'pkcs8' });

it.each([
  ['tls.key: does not match the certificate', { key: root.key }],
  ['tls.key: is encrypted', { key: exported({ type: 'pkcs8', ...passphrase }) }],
  ['tls.key: is encrypted', { key: exported({ type: 'sec1', ...passphrase }) }],
  ['tls.key: is required with cert', { key: undefined }],
  ['tls.cert: is required with key', { cert: undefined }],
  ['tls.key: must have a private key', { key: leaf.cert }],
  ['tls.key: must have only one', { key: leaf.key + root.key }],
  ['tls.key: is damaged', { key: leaf.key.slice(0, 100) }],
  ['tls.key: must be an RSA', { key: x25519 }],
  ['tls.cert: must have a certificate', { cert: leaf.key }],
  ['tls.cert: is a signing request', { cert: String(request) }],
  ['tls.cert: has a certificate that is damaged or cut off (number 2)', { cert: given.cert.slice(0, -80) }],
  ['tls.ca: must have a certificate', { ca: '' }],
  ['tls.ca: has a certificate that is damaged', { ca: '-----BEGIN CERTIFICATE-----'.repeat(9000) }],
])('refuses with "%s"', (message, change) => {
  expect(() => read({ ...given, ...change })).toThrow(message);
});

it('refuses what has expired, and leaves an expired link out of the chain', () => {
  expect(read(given, 30)).toMatchObject({ tls: { cert: leaf.cert }, summary: { expires_at: endOf(leaf) } });
  expect(() => read(given, 41)).toThrow(`tls.cert: expired at ${endOf(leaf)}`);
  expect(() => read({ ca: issuing.cert }, 30)).toThrow('tls.ca: expired at');
});
