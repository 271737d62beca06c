import { freePort } from '#surehook/local';
import { createInstall, eventually, startReceiver } from '#surehook/testing';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expectAccessible, launchChromium, visit } from './portal-browser';
import { button, sees } from './portal-stage';
import { signLink } from './sign-link';

let surehook, api, receiver, browser, provider, issuer, endpoint, answerWithNoProvider;

beforeAll(async () => {
  const port = await freePort();
  issuer = `http://127.0.0.1:${port}`;
  surehook = await createInstall({
    env: {
      SUREHOOK_OIDC_ISSUER: issuer,
      SUREHOOK_OIDC_CLIENT_ID: 'surehook',
      SUREHOOK_OIDC_CLIENT_SECRET: 'the client secret',
      SUREHOOK_OIDC_ADMIN_GROUP: 'platform',
      SUREHOOK_OIDC_SUPPORT_GROUP: 'desk',
    },
  });
  api = surehook.api;
  [receiver, browser] = await Promise.all([startReceiver(), launchChromium()]);
  await surehook.start(['control', 'control ingest relay delivery scheduler history recovery']);
  answerWithNoProvider = await fetch(`${surehook.url}/portal/sign-on/start`, { method: 'POST' });
  provider = fork(join(__dirname, 'identity-provider.mjs'), [String(port), `${surehook.url}/portal/sign-on`], {
    execArgv: [],
    stdio: 'ignore',
  });
  await once(provider, 'message');
  endpoint = await api.createEndpoint({ tenant_id: 'acme', url: receiver.url });
});
afterAll(() => Promise.all([browser?.close(), surehook?.stop(), receiver?.close(), provider?.kill()]));

const open = (path, journey) =>
  visit(browser, `${surehook.url}/portal/${path}`, journey, { origins: [surehook.url, issuer] });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const keyIn = (page) => page.evaluate(`sessionStorage.getItem('surehook.token')`);
const sessionsOf = async (user) => (await api.list('/v1/keys')).filter(({ name }) => name === `${user}@corp.test`);
const statusOf = async (key) => (await api.as(key).get('/v1/caller')).status;

async function signIn(page, user) {
  await button(page, 'Use single sign-on').click();
  await page.getByLabel('User').fill(user);
  await button(page, 'Log in').click();
}

it('serves while the provider is down, and says so at sign-in', async () => {
  expect(await answerWithNoProvider.json()).toMatchObject({
    status: 503,
    detail: expect.stringContaining('cannot be reached'),
  });
});

it('signs an admin in across two copies of control, back on the same page, and out again', () =>
  open('endpoints?tenant=acme', async (page) => {
    for (const [copy, step] of ['start', 'finish'].entries()) {
      await page.route(new RegExp(`/sign-on/${step}`), async (route) => {
        const url = route.request().url().replace(`:${surehook.port}`, `:${surehook.processes[copy].port}`);
        await route.fulfill({ response: await route.fetch({ url }) });
      });
    }
    await expectAccessible(page);
    const finishing = page.waitForRequest(/sign-on\/finish/);
    await signIn(page, 'ana');
    await sees(page, 'ana@corp.test');
    expect(page.url()).toBe(`${surehook.url}/portal/endpoints?tenant=acme`);
    const key = await keyIn(page);
    expect(await api.as(key).ok('GET', '/v1/caller')).toMatchObject({ role: 'admin', actor: 'ana@corp.test' });

    // The same answer gives no second session, with its ticket or in another browser.
    const finish = await finishing;
    for (const ticket of [finish.headers()['surehook-ticket'], '']) {
      const again = await fetch(finish.url(), { method: 'POST', headers: { 'surehook-ticket': ticket } });
      expect(again.status).toBe(401);
    }
    expect(await sessionsOf('ana')).toMatchObject([{ session: true }]);

    await button(page, 'Sign out').click();
    await button(page, 'Use single sign-on').waitFor();
    expect([await statusOf(key), await sessionsOf('ana')]).toEqual([401, []]);
    expect(await api.list('/v1/activity', { actor: 'ana@corp.test' })).toMatchObject(
      ['session.ended', 'session.started'].map((action) => ({ action, role: 'admin', ip: expect.any(String) })),
    );
    expect(surehook.logs).not.toMatch(/surehook_session_|the client secret|eyJ/);
  }));

it.each([
  ['wrong-issuer', '"iss"'],
  ['wrong-audience', '"aud"'],
  ['wrong-state', '"state"'],
  ['wrong-nonce', '"nonce"'],
  ['wrong-signature', 'signature verification failed'],
  ['expired', '"exp"'],
  ['denied', 'access_denied'],
  ['outsider', 'outsider@corp.test is in no group'],
  ['groupless', 'no "groups" claim'],
])('refuses the sign-in of %s', (user, cause) =>
  open('', async (page) => {
    await signIn(page, user);
    expect(await page.getByRole('alert').innerText()).toContain(cause);
    expect([await keyIn(page), await sessionsOf(user)]).toEqual([null, []]);
  }),
);

// This user's token is signed again like the spoiled ones, which shows that their claims alone are at fault.
it('ends a session when it expires, and prunes it', () =>
  open('', async (page) => {
    await signIn(page, 'resigned');
    await sees(page, 'resigned@corp.test');
    const [{ id, expires_at, created_at }] = await sessionsOf('resigned');
    expect((Date.parse(expires_at) - Date.parse(created_at)) / 3_600_000).toBeCloseTo(8, 1);
    await surehook.sql('UPDATE surehook_control.keys SET expires_at = now() WHERE id = $1', [id]);
    await sees(page, 'Your session has ended');
    await eventually(async () => expect(await sessionsOf('resigned')).toEqual([]));
  }));

it.each(['support', 'notice'])('offers %s only what it may do, and asks for nothing else', async (role) => {
  const { id } = await api.publish({ tenant_id: 'acme' });
  await receiver.requestFor(id);
  await api.ok('POST', `/v1/endpoints/${endpoint.id}/pause`);
  const mailed = await signLink(surehook.adminKey, 'acme', { role: 'notice', endpointId: endpoint.id });
  await open(`endpoints/${endpoint.id}${role === 'notice' ? `#token=${mailed}` : ''}`, async (page) => {
    const refused = [];
    page.on(
      'response',
      (response) => response.status() >= 400 && response.url().includes('/v1/') && refused.push(response.url()),
    );
    if (role === 'support') await signIn(page, 'sam');
    await button(page, 'Resume').waitFor();
    await expectAccessible(page);
    expect(await page.locator('main').innerText()).not.toMatch(/Edit|Send a test|Signing secret/);
    await button(page, 'Resume').click();
    await button(page, 'Resume').waitFor({ state: 'detached' });
    await Promise.all([page.waitForResponse(/\/v1\/replays$/), button(page, 'Replay since…').click()]);
    await button(page, 'Cancel').click();
    await link(page, 'invoice.paid').first().click();
    await sees(page, 'Copy as curl');
    await Promise.all([page.waitForResponse(/\/replay$/), button(page, 'Replay').click()]);

    for (const section of await page.getByRole('navigation').getByRole('link').all()) {
      await section.click();
      await page.getByRole('heading', { level: 1, name: await section.innerText() }).waitFor();
      await page.locator('body:not(:has(.skeleton))').waitFor();
      expect(await page.getByRole('button', { name: /^(Add|Make a portal link|Limits)/ }).count()).toBe(0);
    }
    expect([await link(page, 'Keys').count(), await link(page, 'Tenants').count()]).toEqual([
      0,
      role === 'support' ? 1 : 0,
    ]);
    expect(refused).toEqual([]);
  });
});

it("lets an admin add and delete a key, name a link's actor and end the links", () =>
  open(`keys#token=${surehook.adminKey}`, async (page) => {
    await button(page, 'Add key').click();
    await page.getByLabel('Name').fill('Help desk');
    await page.getByLabel('Role').selectOption('support');
    await page.getByLabel('Expires').selectOption('30');
    await button(page, 'Add').click();
    const key = await page.getByRole('textbox', { name: 'Key', exact: true }).inputValue();
    expect(await api.as(key).ok('GET', '/v1/caller')).toMatchObject({ role: 'support', actor: 'Help desk' });
    await button(page, 'Done').click();
    await button(page, 'Delete Help desk').waitFor();
    await expectAccessible(page);
    await button(page, 'Delete Help desk').click();
    await button(page, 'Delete').click();
    await eventually(async () => (await statusOf(key)) === 401);

    await link(page, 'Tenants').click();
    await button(page, 'Make a portal link for acme').click();
    await page.getByLabel('Who gets it').fill('zoë@acme.test');
    await button(page, 'Make a link').click();
    const [, token] = (await page.getByLabel('Link', { exact: true }).inputValue()).split('#token=');
    expect((await api.as(token).ok('GET', '/v1/caller')).actor).toBe('zoë@acme.test');
    await button(page, 'End all links…').click();
    await button(page, 'End links').click();
    await eventually(async () => (await statusOf(token)) === 401);
  }));

it('does the same from the terminal', async () => {
  const json = async (...args) => JSON.parse((await surehook.cli(...args, '--json')).stdout);
  const made = await json('keys', 'create', '--role', 'admin', '--name', 'deploys', '--expires-in', '1d');
  expect(Date.parse(made.expires_at) - Date.parse(made.created_at)).toBeGreaterThan(23 * 3_600_000);
  // Signing out ends only a session.
  await api.as(made.key).ok('DELETE', '/v1/session');
  expect((await surehook.cli('keys')).stdout).toMatch(new RegExp(`${made.id} +deploys +admin `));
  await json('keys', 'delete', made.id);

  const { token } = await json('tenants', 'link', 'acme', '--actor', 'kim', '--read-only', '--lifetime', '5m');
  expect(await api.as(token).ok('GET', '/v1/caller')).toMatchObject({ role: 'read', actor: 'kim' });
  await json('tenants', 'end-links', 'acme');
  expect([await statusOf(made.key), await statusOf(token)]).toEqual([401, 401]);
});
