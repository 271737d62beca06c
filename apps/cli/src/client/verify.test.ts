import { keyPairFrom, standardSignature, timestampedSignature } from '#surehook/domain';
import { verifySignature } from '#surehook/sdk';
import { runCli } from '#surehook/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explainMismatch } from './explain-mismatch';

const secret = 'whsec_c2VjcmV0IG9mIHRoZSB0ZXN0';
const body = '{"id":"evt_1","data":{"name":"Zoë \\" B","n":1}}';
const signed = { id: 'evt_1', timestamp: 1_600_000_000, body: Buffer.from(body) };
const headers = {
  'Webhook-Id': 'evt_1',
  'Webhook-Timestamp': '1600000000',
  'Webhook-Signature': standardSignature([secret], signed),
};

it.each([
  [`${body}\r\n`, secret, /final line break/],
  [`\uFEFF${body}\n`, secret, /byte order mark/],
  [JSON.stringify(JSON.parse(body), null, 2), secret, /other spacing/],
  [body.replace('ë', '\\u00eb'), secret, /other escapes/],
  [JSON.stringify(body), secret, /quoted/],
  [Buffer.from(body).toString('latin1'), secret, /Latin-1/],
  [body, `"${secret}"\n`, /quotes/],
  [body, secret.slice(6), /lacks its whsec_/],
  [body.replace('1}', '2}'), secret, /^undefined$/],
])('explains %j with the secret %j', (text, given, cause) => {
  const check = (tried) => verifySignature(tried.body, headers, tried.secret, { toleranceSeconds: Infinity });
  expect(String(explainMismatch({ body: Buffer.from(text), secret: given }, check))).toMatch(cause);
});

describe('the command', () => {
  const verify = (input, ...args) => runCli(['verify', '--secret', secret, ...args], {}, { input });
  const header = `surehook-signature: ${timestampedSignature([secret], signed)}`;

  it('reads saved headers, and passes an old signature with a note', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'surehook-verify-'));
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    writeFileSync(join(folder, 'headers'), `\uFEFFPOST /hooks HTTP/1.1\r\n${lines.join('')}`);
    const result = await verify(body, '--headers', join(folder, 'headers'));
    rmSync(folder, { recursive: true });
    expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Valid: signed at 2020.*\n.* days ago/) });
  });

  it('takes a public key, and says when it is given the private one', async () => {
    const pair = keyPairFrom(Buffer.alloc(32, 1));
    const given = Object.entries({ ...headers, 'Webhook-Signature': standardSignature([pair], signed) });
    const args = given.flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
    const [valid, mixedUp] = await Promise.all(
      [pair.secret, pair.private_key].map((key) => verify(body, ...args, '--secret', key)),
    );
    expect(valid).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Valid/) });
    expect(mixedUp).toMatchObject({ code: 1, stdout: expect.stringContaining('that is the private key') });
  });

  it('exits 1 with the cause', async () => {
    const changed = await verify(`${body}\n`, '-H', header);
    expect(changed).toMatchObject({ code: 1, stdout: expect.stringContaining('final line break') });
    const stale = await verify(body, '-H', header, '--tolerance', '5m', '--json');
    expect([stale.code, JSON.parse(stale.stdout).code]).toEqual([1, 'stale']);
  });
});
