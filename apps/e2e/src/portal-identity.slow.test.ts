import { verifySignature } from '#surehook/sdk';
import { certify, startReceiver } from '#surehook/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

const root = certify('Bank Root');
const client = certify('shop', { by: root, days: 10 });
let stage, bank, auth;
beforeAll(async () => {
  const tls = { ...certify('bank', { by: root }), ca: root.cert, requestCert: true };
  [stage, bank] = await Promise.all([startStage({}), startReceiver({ tls })]);
  const issuer = bank.at().answerWith({ status: 200, body: '{"access_token":"a-token"}' });
  auth = { type: 'oauth2', token_url: issuer.url, client_id: 'shop', client_secret: 'hush' };
});
afterAll(() => Promise.all([stage?.stop(), bank?.close()]));

async function expectProof(hook, { id }, publicKey) {
  const { headers, body } = await hook.requestFor(id);
  expect(headers.authorization).toBe('Bearer a-token');
  expect(verifySignature(body, headers, publicKey)).toMatchObject({ id });
}

it('sets up a public key, mutual TLS and OAuth2 in the portal', async () => {
  const { publish, open } = await stage.customer();
  const hook = bank.at();
  await open('endpoints', async (page) => {
    await button(page, 'Add endpoint').first().click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('URL', { exact: true }).fill(hook.url);
    for (const fold of ['Advanced', 'OAuth2', 'Certificates']) await dialog.getByText(fold, { exact: true }).click();
    await dialog.getByLabel('Verify with').selectOption('ed25519');
    const fields = {
      'Token address': auth.token_url,
      'Client id': auth.client_id,
      'Client secret': auth.client_secret,
      'Client certificate': client.cert,
      'Private key': root.key,
      'Your server’s CA': root.cert,
    };
    for (const [label, text] of Object.entries(fields)) await dialog.getByLabel(label).fill(text);
    await button(dialog, 'Add endpoint').click();
    await sees(dialog, 'Does not match the certificate');
    await expectAccessible(page);
    await dialog.getByLabel('Private key').fill(client.key);
    await button(dialog, 'Add endpoint').click();

    for (const text of ['Client certificate expires soon', 'CN=Bank Root', 'OAuth2 client credentials'])
      await sees(page, text);
    const first = await page.getByText(/^whpk_/).textContent();
    await expectProof(hook, await publish(), first);
    await expectAccessible(page);

    await button(page, 'Rotate').click();
    await button(dialog, 'Rotate').click();
    await sees(page, 'The old key also signs until');
    await page.getByText(first).waitFor({ state: 'detached' });
    const event = await publish();
    for (const key of [first, await page.getByText(/^whpk_/).textContent()]) await expectProof(hook, event, key);

    await button(page, 'Edit').click();
    for (const fold of ['Advanced', 'Certificates']) await dialog.getByText(fold, { exact: true }).click();
    await dialog.getByLabel('Your server’s CA').fill(root.cert);
    await button(dialog, 'Save').click();
    await sees(dialog, 'Paste it again to keep it');
    await dialog.getByLabel('Remove the saved certificates').check();
    await button(dialog, 'Save').click();
    await page.getByText('CN=shop').waitFor({ state: 'detached' });

    await page.getByRole('link', { name: 'verify each webhook' }).click();
    await sees(page, 'An Ed25519 signature');
    await expectAccessible(page);
  });
});

it('sets up the same on the command line, from files saved on Windows', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'surehook-identity-'));
  const flags = Object.entries({
    'tls-ca': root.cert,
    'tls-cert': client.cert,
    'tls-key': client.key,
    auth: JSON.stringify(auth, null, 2),
  }).flatMap(([flag, text]) => {
    writeFileSync(join(folder, flag), `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    return [`--${flag}`, join(folder, flag)];
  });
  const endpoints = (...args) => stage.surehook.cli('endpoints', ...args, '--json');
  try {
    const hook = bank.at();
    const added = await endpoints('add', hook.url, '--tenant', 'cli', '--signing', 'ed25519', ...flags);
    const { id, public_key } = JSON.parse(added.stdout);
    await expectProof(hook, await stage.api.publish({ tenant_id: 'cli' }), public_key);
    const caAlone = await endpoints('update', id, ...flags.slice(0, 2));
    expect(caAlone).toMatchObject({ code: 1, stderr: expect.stringContaining('Give --tls-cert and --tls-key again') });
    const removed = await endpoints('update', id, '--no-tls', '--no-auth');
    expect(JSON.parse(removed.stdout)).toMatchObject({ tls: null, auth: null, public_key });
  } finally {
    rmSync(folder, { recursive: true });
  }
});
