import { type EndpointTls, Invalid } from '#surehook/domain';
import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { pemBlocks } from './pem';
import type { TlsSummary } from './tls-setting';

type Part = keyof EndpointTls;

/** Each handshake signs with the key on the worker's one thread, and a longer key takes tens of milliseconds. */
const MAX_RSA_BITS = 4096;
const KEY_TYPES = ['rsa', 'rsa-pss', 'ec', 'ed25519', 'ed448'];
const MAX_NAME_LENGTH = 256;

function refuse(part: Part, message: string): never {
  throw Invalid.field(`tls.${part}`, message);
}

const expiryOf = (certificate: X509Certificate): number => Date.parse(certificate.validTo);
const iso = (time: number): string => new Date(time).toISOString();
/** Node gives no name at all for a certificate that has only alternative ones. */
const oneLine = (name = ''): string => [...name.split('\n').join(', ')].slice(0, MAX_NAME_LENGTH).join('');

/** Gives what is to be sealed and what may be shown of it, or refuses what no handshake could use. */
export function readTls(given: EndpointTls, now: number): { tls: EndpointTls; summary: TlsSummary } {
  if (given.cert !== undefined && given.key === undefined) refuse('key', 'is required with cert');
  if (given.key !== undefined && given.cert === undefined) refuse('cert', 'is required with key');
  const client = given.cert === undefined ? undefined : readClient(given.cert, given.key!, now);
  const authorities = given.ca === undefined ? undefined : readCertificates('ca', given.ca);
  // A bundle often has the old authority beside the new one, so it is of use until the last expires.
  const lasting = authorities?.reduce((one, other) => (expiryOf(other) > expiryOf(one) ? other : one));
  if (lasting && expiryOf(lasting) <= now) refuse('ca', `expired at ${iso(expiryOf(lasting))}`);
  return {
    tls: { cert: client?.cert, key: client?.key, ca: authorities?.join('') },
    summary: {
      subject: client ? oneLine(client.leaf.subject) : null,
      issuer: client ? oneLine(client.leaf.issuer) : null,
      fingerprint: client?.leaf.fingerprint256 ?? null,
      expires_at: client ? iso(client.expiresAt) : null,
      ca_subject: lasting ? oneLine(lasting.subject) : null,
      ca_expires_at: lasting ? iso(expiryOf(lasting)) : null,
    },
  };
}

interface Client {
  cert: string;
  key: string;
  leaf: X509Certificate;
  expiresAt: number;
}

function readClient(certText: string, keyText: string, now: number): Client {
  const certificates = readCertificates('cert', certText);
  const privateKey = readKey(keyText);
  // Some tools export a chain with its root first.
  const leaf = certificates.find((certificate) => certificate.checkPrivateKey(privateKey));
  if (!leaf) refuse('key', 'does not match the certificate');
  if (expiryOf(leaf) <= now) refuse('cert', `expired at ${iso(expiryOf(leaf))}`);
  const chain = [leaf, ...certificates.filter((other) => other !== leaf && expiryOf(other) > now)];
  const [cert, key] = [chain.join(''), privateKey.export({ format: 'pem', type: 'pkcs8' }).toString()];
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    refuse('cert', `cannot be used for TLS: ${(error as { reason?: string }).reason ?? 'its key is of an odd kind'}`);
  }
  return { cert, key, leaf, expiresAt: Math.min(...chain.map(expiryOf)) };
}

function readCertificates(part: Part, text: string): X509Certificate[] {
  const blocks = pemBlocks(text);
  const certificates = blocks.filter(({ label }) => label.endsWith('CERTIFICATE'));
  if (certificates.length === 0) {
    const isRequest = blocks.some(({ label }) => label.endsWith('REQUEST'));
    refuse(
      part,
      isRequest
        ? 'is a signing request, not the certificate that answers it'
        : 'must have a certificate as PEM, which starts with -----BEGIN CERTIFICATE-----',
    );
  }
  return certificates.map(({ pem, isWhole }, at) => {
    const certificate = isWhole ? parsed(() => new X509Certificate(pem)) : undefined;
    // Both the key and the dates are read only when they are asked for.
    if (certificate && parsed(() => certificate.publicKey) && Number.isFinite(expiryOf(certificate)))
      return certificate;
    return refuse(part, `has a certificate that is damaged or cut off (number ${at + 1})`);
  });
}

function readKey(text: string): KeyObject {
  const [block, ...more] = pemBlocks(text).filter(({ label }) => label.endsWith('PRIVATE KEY'));
  if (!block)
    refuse('key', 'must have a private key as PEM, which starts with a line like -----BEGIN PRIVATE KEY-----');
  if (more.length > 0) refuse('key', 'must have only one private key');
  if (block.isEncrypted) refuse('key', 'is encrypted: remove its passphrase, as with openssl pkey -in KEY');
  const key = parsed(() => createPrivateKey(block.pem));
  if (!key) refuse('key', 'is damaged or cut off, or is not a key for TLS');
  if (!KEY_TYPES.includes(key.asymmetricKeyType!)) refuse('key', 'must be an RSA, ECDSA or EdDSA key');
  const { modulusLength: bits = 0 } = key.asymmetricKeyDetails ?? {};
  if (bits > MAX_RSA_BITS) refuse('key', `has ${bits} bits, and may have at most ${MAX_RSA_BITS}`);
  return key;
}

/** OpenSSL's own words for a fault mean nothing to a user. */
function parsed<Value>(parse: () => Value): Value | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
