import { eventually, listen, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { createServer } from 'node:http';
import { expectAccessible, launchChromium, visit } from './portal-browser';

export const NAME = 'Acme <b>"$&" Pay';
export const MARKUP = '<img src="/missing.png"><b>down</b>';

export let surehook, api, receiver, browser, hostOrigin;
const host = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<iframe></iframe>'));

/** For the tests of one file: a portal with a name, a colour and a page that embeds it, and a browser. */
export function useBrandedPortal() {
  beforeAll(async () => {
    await listen(host);
    hostOrigin = `http://127.0.0.1:${host.address().port}`;
    const env = {
      SUREHOOK_RETRY_SCHEDULE: '100ms',
      SUREHOOK_PORTAL_NAME: NAME,
      SUREHOOK_PORTAL_COLOR: 'ffd400',
      SUREHOOK_PORTAL_ORIGINS: hostOrigin,
      SUREHOOK_TRACE_URL: `${hostOrigin}/traces/{trace_id}`,
    };
    [surehook, receiver, browser] = await Promise.all([startSurehook({ env }), startReceiver(), launchChromium()]);
    api = surehook.api;
  });
  afterAll(() => Promise.all([browser?.close(), surehook?.stop(), receiver?.close(), host.close()]));
}

export const linkFor = (tenant, body = {}) => api.ok('POST', `/v1/tenants/${tenant}/portal-links`, body);
export const pageUrl = (path, { token }) => `${surehook.url}/portal/${path}#token=${token}`;
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const link = (scope, name) => scope.getByRole('link', { name, exact: true });
export const sees = (scope, text) => scope.getByText(text).first().waitFor();

/** A new tenant with one endpoint, whose receiver gives these answers. */
export async function customer(...answers) {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  if (answers.length > 0) hook.answerWith(...answers);
  const endpoint = await api.createEndpoint({ tenant_id, url: hook.url });
  const publish = (event = {}) => api.publish({ tenant_id, ...event });
  const deliveries = (status, count) =>
    eventually(async () => {
      const found = await api.list('/v1/deliveries', { tenant_id, status });
      return found.length === count && found;
    });
  return { tenant_id, hook, endpoint, publish, deliveries, portal: await linkFor(tenant_id) };
}

/** Signs in as the operator, and runs axe on each page. */
export async function expectEveryPageAccessible(options) {
  const { tenant_id, endpoint, publish, deliveries } = await customer({ status: 503, body: '{"retry":true}' });
  await api.ok('PUT', '/v1/event-types/invoice.paid', { description: 'It was paid.', example: { amount: 1200 } });
  await publish({ subject: 'long'.repeat(60) });
  const [delivery] = await deliveries('dead', 1);
  const journey = async (page) => {
    await expectAccessible(page);
    await page.getByLabel('Admin key').fill(surehook.adminKey);
    await button(page, 'Sign in').click();
    await sees(page, tenant_id);
    for (const section of await page.getByRole('navigation').getByRole('link').all()) {
      await section.click();
      await page.getByRole('heading', { level: 1, name: await section.textContent() }).waitFor();
      await expectAccessible(page);
    }
    for (const [path, shown] of [
      [`endpoints/${endpoint.id}`, 'Response time'],
      [`deliveries/${delivery.id}`, 'Copy as curl'],
    ]) {
      await page.goto(`${surehook.url}/portal/${path}`);
      await sees(page, shown);
      await expectAccessible(page);
    }
  };
  await visit(browser, surehook.url, journey, options);
}
