import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { execFileSync } from 'node:child_process';
import { launch } from 'puppeteer-core';
import { startHost } from './portal-host';

/** Firefox is to talk to nothing but this test's servers, which it reaches by address. */
const OFFLINE = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'browser.region.update.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'dom.push.connection.enabled': false,
};

let surehook, api, receiver, host, browser;
beforeAll(async () => {
  host = await startHost('127.0.0.2');
  const executablePath = execFileSync('sh', ['-c', 'command -v firefox-esr']).toString().trim();
  [surehook, receiver, browser] = await Promise.all([
    startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '100ms', SUREHOOK_PORTAL_ORIGINS: host.origin } }),
    startReceiver(),
    launch({ browser: 'firefox', executablePath, extraPrefsFirefox: OFFLINE, timeout: 100_000 }),
  ]);
  api = surehook.api;
});
afterAll(() => Promise.all([browser?.close(), surehook?.stop(), receiver?.close(), host?.close()]));

const linkFor = async (tenant, body = {}) => (await api.ok('POST', `/v1/tenants/${tenant}/portal-links`, body)).url;

/** The portal's frame, which a navigation replaces, or the page itself. */
const portalIn = (page) => page.frames().findLast((frame) => !frame.detached);
const sees = (page, text) =>
  eventually(async () => expect(await portalIn(page).evaluate('document.body.innerText')).toContain(text));
async function click(page, element, text) {
  const selector = `::-p-xpath(//${element}[normalize-space()="${text}"])`;
  await (await eventually(async () => (await portalIn(page).$(selector)) ?? false)).click();
}

async function visit(url, journey) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(url);
  await journey(page);
  expect(errors).toEqual([]);
  await page.close();
}

it('signs the operator in, and replays a dead letter', async () => {
  const [tenant_id, hook] = [uniqueName(), receiver.at().answerWith(500, 500, 204)];
  await api.createEndpoint({ tenant_id, url: hook.url });
  await api.publish({ tenant_id });
  await visit(surehook.url, async (page) => {
    await (await page.waitForSelector('[name=key]')).type(`${surehook.adminKey}\n`);
    await sees(page, tenant_id);
    await click(page, 'a', 'Dead letters');
    await click(page, 'a', 'invoice.paid');
    await click(page, 'button', 'Replay');
    await sees(page, 'HTTP 204');
    await page.reload();
    await sees(page, 'Succeeded');
    expect(hook.received).toHaveLength(3);
  });
});

it('keeps a frame on another site to its own link, through a renewal, Back and a reload', async () => {
  const [a, b, hook] = [uniqueName(), uniqueName(), receiver.at()];
  await visit(host.pageWith(await linkFor(a)), async (page) => {
    await click(page, 'button', 'Add endpoint');
    await (await portalIn(page).waitForSelector('[name=url]')).type(hook.url);
    const renewed = await linkFor(a, { lifetime: '2h' });
    await page.$eval('iframe', (frame, src) => void (frame.src = src), renewed);
    await eventually(async () => renewed.endsWith(await portalIn(page).evaluate('history.state.token')));
    await click(page, 'dialog//button', 'Add endpoint');
    await sees(page, 'Signing secret');
    expect(await api.list('/v1/endpoints', { tenant_id: a })).toMatchObject([{ url: hook.url }]);

    await page.goto(host.pageWith(await linkFor(b, { read_only: true })));
    await sees(page, `${b}\nRead only`);
    await page.evaluate('history.back()');
    await sees(page, `${a}\nFull access`);
    await page.reload();
    await sees(page, `${a}\nFull access`);
  });
});
