import { uniqueName } from '#surehook/testing';
import { startHost } from './portal-host';
import { button, sees, startStage } from './portal-stage';

let stage, api;
const hosts = {};
beforeAll(async () => {
  hosts['its own'] = await startHost('127.0.0.1');
  hosts['another'] = await startHost('127.0.0.2');
  const origins = Object.values(hosts).map(({ origin }) => origin);
  stage = await startStage({ SUREHOOK_PORTAL_ORIGINS: origins.join(',') });
  api = stage.api;
});
afterAll(() => Promise.all([stage?.stop(), ...Object.values(hosts).map((host) => host.close())]));

const linkFor = async (tenant, body = {}) => (await api.ok('POST', `/v1/tenants/${tenant}/portal-links`, body)).url;
const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const actsAs = (scope, tenant, rights) => scope.locator('.account-name', { hasText: tenant + rights }).waitFor();
const setSrc = (page, src) => page.locator('iframe').evaluate((frame, src) => void (frame.src = src), src);

async function inNewTab(page, click) {
  const [tab] = await Promise.all([page.context().waitForEvent('page'), click()]);
  return tab;
}

describe.each(['its own', 'another'])('in a frame on %s site', (site) => {
  const embed = (links, journey) =>
    stage.visit(hosts[site].pageWith(...links), journey, { origins: [hosts[site].origin, stage.surehook.url] });

  it("is each link's own tenant and rights, side by side and after Back", async () => {
    const [a, b] = [uniqueName(), uniqueName()];
    const links = [await linkFor(a, { read_only: true }), await linkFor(b)];
    await embed(links, async (page) => {
      const [first, second] = [0, 1].map((index) => page.frameLocator(`iframe >> nth=${index}`));
      await actsAs(second, b, 'Full access');
      await link(first, 'Dead letters').click();
      await sees(first, 'No dead letters');
      await page.goto(hosts[site].pageWith(links[1]));
      await actsAs(first, b, 'Full access');
      await page.goBack();
      await actsAs(first, a, 'Read only');
      await actsAs(second, b, 'Full access');
      await sees(first, 'No dead letters');
    });
  });

  it.each(['', 'deliveries'])(
    'asks for a new link on Back, once the host has named another tenant (/%s)',
    async (to) => {
      const [a, b] = [uniqueName(), uniqueName()];
      await embed([await linkFor(a)], async (page) => {
        const frame = page.frameLocator('iframe');
        await link(frame, 'Dead letters').click();
        await setSrc(page, (await linkFor(b, { read_only: true })).replace('#', `${to}#`));
        await actsAs(frame, b, 'Read only');
        await page.evaluate('history.back()');
        await sees(frame, 'This page needs a new link');
        expect(await frame.locator('input, button').count()).toBe(0);
        await page.evaluate('history.forward()');
        await actsAs(frame, b, 'Read only');
      });
    },
  );

  it('keeps the page and a half-filled form through a renewal, and the session in a new tab', async () => {
    const { tenant_id, hook, path } = await stage.customer();
    await embed([await linkFor(tenant_id)], async (page) => {
      const frame = page.frameLocator('iframe');
      await link(frame, hook.url).click();
      await button(frame, 'Edit').click();
      await frame.getByLabel('Description').fill('Half');
      const renewed = await linkFor(tenant_id, { lifetime: '2h' });
      const usesIt = (request) => request.headers().authorization === `Bearer ${renewed.split('#token=')[1]}`;
      await Promise.all([page.waitForRequest(usesIt), setSrc(page, renewed)]);
      await button(frame, 'Save').click();
      await frame.getByRole('dialog').waitFor({ state: 'detached' });
      expect((await api.ok('GET', path)).description).toBe('Half');

      const tab = await inNewTab(page, () => link(frame, 'Deliveries').click({ button: 'middle' }));
      await actsAs(tab, tenant_id, 'Full access');
      expect(tab.url()).toBe(`${stage.surehook.url}/portal/deliveries`);
    });
  });
});

it("keeps the operator's session in a new tab, with no key in the link", () =>
  stage.open('tenants', stage.surehook.adminKey, async (page) => {
    const sources = link(page, 'Sources');
    const tab = await inNewTab(page, () => sources.click({ modifiers: ['Control'] }));
    await tab.getByRole('heading', { name: 'Sources' }).waitFor();
    expect(await sources.getAttribute('href')).not.toContain(stage.surehook.adminKey);
  }));

it('opens a link that has a stray character at its end, and is not wedged by a broken one', async () => {
  const tenant = uniqueName();
  const url = await linkFor(tenant);
  await stage.visit(`${url.slice(0, -9)}…`, async (page) => {
    await button(page, 'Sign in with a key').waitFor();
    for (const stray of ['.', ')', '”', '%0A']) {
      await page.goto(url + stray);
      await actsAs(page, tenant, 'Full access');
      await button(page, 'Sign out').click();
    }
  });
});

it('shows a link with its rights, withdraws it when they change, and makes none for an erased tenant', async () => {
  const { tenant_id } = await stage.customer();
  await stage.open(`tenants?search=${tenant_id}`, stage.surehook.adminKey, async (page) => {
    const shown = page.getByLabel('Link', { exact: true });
    await button(page, `Make a portal link for ${tenant_id}`).click();
    await button(page, 'Make a link').click();
    await sees(page, 'The link is ready: full access');
    await page.getByLabel('Read only').check();
    await button(page, 'Copy').waitFor({ state: 'detached' });
    await button(page, 'Make a link').click();
    await sees(page, 'The link is ready: read only');
    await button(page, 'Copy').click();
    await sees(page, 'Copied');
    const copied = await page.evaluate('navigator.clipboard.readText()');
    expect(await shown.inputValue()).toBe(copied);
    expect((await api.as(copied.split('#token=')[1]).ok('GET', '/v1/caller')).role).toBe('read');

    await api.ok('DELETE', `/v1/tenants/${tenant_id}`);
    await button(page, 'Make a link').click();
    await sees(page, 'No such tenant');
    expect((await api.get(`/v1/tenants/${tenant_id}`)).status).toBe(404);
  });
});
