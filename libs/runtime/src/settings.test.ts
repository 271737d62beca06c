import { verdict } from '#surehook/domain';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Keyring } from './keyring';
import { Settings } from './settings';

const key = (byte) => Buffer.alloc(32, byte).toString('base64');
const required = {
  SUREHOOK_DATABASE_URL: 'postgres://127.0.0.1/surehook',
  SUREHOOK_KAFKA_BROKERS: '127.0.0.1:9092',
  SUREHOOK_ADMIN_KEY: 'k'.repeat(32),
  SUREHOOK_ENCRYPTION_KEYS: key(1),
};
const settingsWith = (env) => new Settings({ ...required, ...env });

it('makes 15 attempts over 48.5 hours by default', () => {
  const { retryPolicy } = settingsWith({});
  let [attempt, waitedMs] = [1, 0];
  for (
    let next;
    (next = verdict({ kind: 'rejected' }, { attempt, client_errors: 0 }, retryPolicy)).kind === 'retry';
    attempt++
  ) {
    waitedMs += next.delay_ms;
  }
  expect(attempt).toBe(15);
  expect(waitedMs / 3600_000).toBeCloseTo(48.5, 1);
});

it('names every missing setting at once', () => {
  expect(() => new Settings({})).toThrow(new RegExp(Object.keys(required).join(' is required[^]*')));
});

it.each([
  [['scheduler', 'relay'], []],
  [['delivery'], ['SUREHOOK_ENCRYPTION_KEYS']],
  [['ingest', 'history', 'recovery'], ['SUREHOOK_ADMIN_KEY']],
  [['control'], ['SUREHOOK_ADMIN_KEY', 'SUREHOOK_ENCRYPTION_KEYS']],
])('asks %j for the secrets %j alone', (services, needed) => {
  for (const name of ['SUREHOOK_ADMIN_KEY', 'SUREHOOK_ENCRYPTION_KEYS']) {
    const read = () => new Settings({ ...required, [name]: '' }, services);
    if (needed.includes(name)) expect(read).toThrow(`${name} is required`);
    else expect(read().env[name]).toBeUndefined();
  }
});

it.each([
  ['SUREHOOK_TIMEOUT', '15', /a duration such as/],
  ['SUREHOOK_RETRY_SCHEDULE', '1m,soon', /a duration such as/],
  ['SUREHOOK_PORT', '80a', /a whole number from 1 to 65535/],
  ['SUREHOOK_ADMIN_KEY', 'hunter2', /at least 32/],
  ['SUREHOOK_ENCRYPTION_KEYS', 'hunter2', /32 bytes in base64/],
  ['SUREHOOK_DATABASE_URL', 'mysql://u:hunter2@127.0.0.1', /postgres:\/\//],
  ['SUREHOOK_EGRESS_ALLOW', '10.0.0.0/40', /a CIDR/],
  ['SUREHOOK_SIGNATURE_HEADER', 'Content-Length', /a header name/],
  ['SUREHOOK_OIDC_ISSUER', 'https://127.0.0.1', /CLIENT_ID is required[^]*SUPPORT_GROUP is required/],
  ['SUREHOOK_OIDC_SCOPES', 'email,openid', /with spaces between/],
  ['SUREHOOK_SMTP_URL', 'smtp://127.0.0.1', /SUREHOOK_MAIL_FROM is required/],
])('refuses %s=%s, saying what is expected and echoing no secret', (name, value, expected) => {
  const read = () => settingsWith({ [name]: value });
  expect(read).toThrow(name);
  expect(read).toThrow(expected);
  expect(read).not.toThrow('hunter2');
});

it('reads a secret from a file that an editor has saved', () => {
  const folder = mkdtempSync(join(tmpdir(), 'settings-'));
  const path = join(folder, 'key');
  writeFileSync(path, `\ufeff${'f'.repeat(32)}\r\n`);
  const fromFile = { SUREHOOK_ADMIN_KEY: '', SUREHOOK_ADMIN_KEY_FILE: path };
  expect(settingsWith(fromFile).env.SUREHOOK_ADMIN_KEY).toBe('f'.repeat(32));
  expect(() => settingsWith({ SUREHOOK_ADMIN_KEY_FILE: path })).toThrow(/both set/);
  rmSync(folder, { recursive: true });
  expect(() => settingsWith(fromFile)).toThrow(/SUREHOOK_ADMIN_KEY_FILE: Cannot read/);
});

it('encrypts with the first key, decrypts with any, and only for the same owner', () => {
  const keyring = (...bytes) => new Keyring(settingsWith({ SUREHOOK_ENCRYPTION_KEYS: bytes.map(key).join(', ') }));
  const sealed = keyring(1).seal({ secret: 'plain' }, 'ep_1');
  expect(sealed).not.toContain('plain');
  expect(keyring(2, 1).open(sealed, 'ep_1')).toEqual({ secret: 'plain' });
  expect(() => keyring(1).open(sealed, 'ep_2')).toThrow();
  expect(() => keyring(1).open(keyring(2, 1).seal('x', 'ep_1'), 'ep_1')).toThrow(/lacks the key/);
});
