import { keyPairFrom, secretFromBytes, standardSignature, timestampedSignature } from '#surehook/domain';
import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { VerificationError, verify, verifySignature } from './verify';

const secret = secretFromBytes(Buffer.alloc(32, 1));
const other = secretFromBytes(Buffer.alloc(32, 2));
const text = '{"id":"evt_1","data":"é 漢 😀 \u2028"}';
const body = Buffer.from(text);
const now = () => Math.floor(Date.now() / 1000);

const schemes = {
  standard: (secrets, timestamp = now(), bytes = body) => ({
    'webhook-id': 'evt_1',
    'webhook-timestamp': String(timestamp),
    'webhook-signature': standardSignature(secrets, { id: 'evt_1', timestamp, body: bytes }),
  }),
  timestamped: (secrets, timestamp = now(), bytes = body) => ({
    'surehook-signature': timestampedSignature(secrets, { id: 'evt_1', timestamp, body: bytes }),
  }),
};

function fault(...args) {
  try {
    verifySignature(...args);
  } catch (error) {
    if (error instanceof VerificationError) return error.code;
    throw error;
  }
}

describe.each(Object.entries(schemes))('the %s scheme', (_, sign) => {
  it('takes the body as bytes or text, and headers in any case or as Headers', () => {
    const headers = sign([secret]);
    const shouted = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toUpperCase(), value]));
    expect(verify(body, headers, secret)).toEqual(JSON.parse(text));
    expect(verify(text, shouted, secret)).toEqual(JSON.parse(text));
    expect(verify(new Uint8Array(body).buffer, new Headers(headers), secret)).toEqual(JSON.parse(text));
  });

  it('takes either secret of a rotation, any of several, and an imported one', () => {
    expect(fault(body, sign([other, secret]), secret)).toBeUndefined();
    expect(fault(body, sign([other, secret]), other)).toBeUndefined();
    expect(fault(body, sign([secret]), [other, secret])).toBeUndefined();
    expect(fault(body, sign(['an old sécret']), 'an old sécret')).toBeUndefined();
    expect(fault(body, sign([secret]), other)).toBe('mismatch');
  });

  it('refuses a body with any one bit changed', () => {
    const flipped = fc.property(fc.uint8Array({ minLength: 1 }), fc.nat(), (bytes, bit) => {
      const headers = sign([secret], now(), Buffer.from(bytes));
      expect(fault(bytes, headers, secret)).toBeUndefined();
      const changed = bytes.map((byte, at) => (at === (bit >> 3) % bytes.length ? byte ^ (1 << (bit % 8)) : byte));
      expect(fault(changed, headers, secret)).toBe('mismatch');
    });
    fc.assert(flipped, { seed: 1 });
  });

  it('allows five minutes either way', () => {
    const faults = [-330, -270, 270, 330].map((skew) => fault(body, sign([secret], now() + skew), secret));
    expect(faults).toEqual(['stale', undefined, undefined, 'stale']);
    expect(fault(body, sign([secret], now() - 330), secret, { toleranceSeconds: 600 })).toBeUndefined();
    expect(fault(body, sign([secret]), secret, { toleranceSeconds: NaN })).toBe('stale');
  });

  it('throws its own error, and no other, whatever a header holds', () => {
    // The clock is read once, so that the wrong time can never be the signed one.
    const time = now();
    const piece = fc.constantFrom('v1', 't', '=', ',', ' ', 'é', '\0', String(time), '1e9', 'A'.repeat(43) + '=');
    const junk = fc.oneof(
      fc.array(piece).map((pieces) => pieces.join('')),
      fc.string({ unit: 'binary' }),
      fc.array(fc.string()),
      fc.constant(undefined),
    );
    const good = sign([secret], time - 1);
    const spoiled = fc.property(fc.constantFrom(...Object.keys(good)), junk, (name, value) => {
      expect(fault(body, { ...good, [name]: value }, secret)).toMatch(/missing_header|malformed_header|mismatch/);
    });
    fc.assert(spoiled, { seed: 1, numRuns: 1000 });
  });
});

it('verifies what the Standard Webhooks and Stripe libraries sign', () => {
  const standard = schemes.standard([other]);
  standard['webhook-signature'] = new Webhook(secret).sign(
    'evt_1',
    new Date(standard['webhook-timestamp'] * 1000),
    text,
  );
  const stripe = { 'stripe-signature': Stripe.webhooks.generateTestHeaderString({ payload: text, secret }) };
  expect(verifySignature(body, standard, secret).scheme).toBe('standard');
  expect(verifySignature(body, stripe, secret, { signatureHeader: 'Stripe-Signature' }).scheme).toBe('timestamped');
});

it('says so when the body was parsed', () => {
  expect(() => verify(JSON.parse(text), schemes.standard([secret]), secret)).toThrow(/this body was parsed/);
  expect(fault(undefined, schemes.standard([secret]), secret)).toBe('parsed_body');
});

it.each(['', 'whsec_', undefined, []])('never verifies with the secret %j', (empty) => {
  expect(() => verify(body, schemes.standard(['']), empty)).toThrow(/secret is missing or empty/);
});

describe('a public key', () => {
  const [pair, next] = [1, 2].map((fill) => keyPairFrom(Buffer.alloc(32, fill)));

  it('verifies its own signature among others, and only that', () => {
    expect(verify(body, schemes.standard([secret, pair]), pair.secret)).toEqual(JSON.parse(text));
    expect(fault(body, schemes.standard([pair, next]), next.secret)).toBeUndefined();
    expect(fault(body, schemes.standard([pair]), [secret, pair.secret])).toBeUndefined();
    expect(fault(body, schemes.standard([next]), pair.secret)).toBe('mismatch');
    expect(fault(`${text} `, schemes.standard([pair]), pair.secret)).toBe('mismatch');
    expect(fault(body, { ...schemes.standard([pair]), 'webhook-id': 'evt_2' }, pair.secret)).toBe('mismatch');
    expect(fault(body, { ...schemes.standard([pair]), 'webhook-signature': 'v1a,é' }, pair.secret)).toBe('mismatch');
    expect(fault(body, schemes.standard([pair], now() - 600), pair.secret)).toBe('stale');
  });

  it.each(Object.keys(schemes))('is never the secret of an HMAC in the %s scheme', (scheme) => {
    for (const key of [pair.secret, ` "${pair.secret}"\n`]) {
      expect(fault(body, schemes[scheme]([key]), key)).toBe('malformed_header');
      expect(fault(body, schemes[scheme]([key]), [secret, key])).toBe('mismatch');
    }
  });

  it('is asked for when a secret is given, and refused when it is damaged', () => {
    expect(() => verify(body, schemes.standard([pair]), secret)).toThrow("takes the endpoint's public key");
    expect(() => verify(body, schemes.standard([pair]), pair.secret.slice(0, -6))).toThrow(TypeError);
  });
});
