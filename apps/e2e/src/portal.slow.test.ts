import { eventually, uniqueName } from '#surehook/testing';
import { expectAccessible, visit } from './portal-browser';
import {
  api,
  browser,
  button,
  customer,
  expectEveryPageAccessible,
  link,
  pageUrl,
  sees,
  surehook,
  useBrandedPortal,
} from './portal-branded';

useBrandedPortal();

it('searches by id or subject, and replays the dead letters since a time', async () => {
  const { hook, publish, deliveries, portal } = await customer(500);
  const { id } = await publish({ type: 'order.created', subject: 'ord_1' });
  await publish({ type: 'order.shipped', subject: 'ord_2' });
  await deliveries('dead', 2);
  hook.answerWith(204);
  await visit(browser, pageUrl('deliveries', portal), async (page) => {
    for (const [search, type] of [
      ['ord_2', 'order.shipped'],
      [id, 'order.created'],
    ]) {
      await page.getByLabel('Event id, subject or delivery id').fill(search);
      await eventually(async () => expect(await page.locator('tbody a').allTextContents()).toEqual([type]));
    }
    await link(page, 'Dead letters').click();
    await button(page, 'Replay everything since…').click();
    await page.getByLabel('Since', { exact: true }).fill('2999-01-01T00:00');
    await sees(page, '0 events to send');
    await page.getByLabel('Since', { exact: true }).fill('2020-01-01T00:00');
    await sees(page, '2 events to send');
    await button(page, 'Start the replay').click();
    await sees(page, '2 of 2 delivered');
    expect(await page.getByRole('progressbar').evaluate((bar) => bar.position)).toBe(1);
  });
});

it('stops a replay, cancels a waiting delivery, and keeps the theme that was chosen', async () => {
  const { endpoint, publish, deliveries, portal } = await customer(500);
  await publish();
  await deliveries('dead', 1);
  await api.ok('POST', `/v1/endpoints/${endpoint.id}/pause`);
  const { id } = await publish();
  const [waiting] = await api.list(`/v1/events/${id}/deliveries`);
  await visit(browser, pageUrl('dead-letters', portal), async (page) => {
    await button(page, 'Replay everything since…').click();
    await sees(page, '1 event to send');
    await button(page, 'Start the replay').click();
    await button(page, 'Stop').click();
    await sees(page, 'Stopped');

    await page.goto(pageUrl(`deliveries/${waiting.id}`, portal));
    await button(page, 'Cancel').click();
    await button(page, 'Cancel delivery').click();
    await sees(page, 'Cancelled');

    await page.getByRole('button', { name: /dark/i }).click();
    await page.reload();
    await page.locator('html[data-theme=dark]').waitFor();
  });
  expect((await api.ok('GET', `/v1/deliveries/${waiting.id}`)).status).toBe('cancelled');
});

it("sets a tenant's limits, and keeps its details", async () => {
  const [path, details] = [`/v1/tenants/${uniqueName()}`, { name: 'Initech', metadata: { plan: 'pro' } }];
  const { id } = await api.ok('PUT', path, { ...details, limits: { max_endpoints: 5 } });
  await visit(browser, `${surehook.url}/portal/tenants?search=${id}`, async (page) => {
    await page.getByLabel('Admin key').fill(surehook.adminKey);
    await button(page, 'Sign in').click();
    await button(page, `Limits of ${id}: 5 endpoints`).click();
    await page.getByLabel('Events a second').fill('2.5');
    await page.getByRole('dialog').getByLabel('Endpoints').fill('');
    await expectAccessible(page);
    await button(page, 'Save').click();
    await button(page, `Limits of ${id}: 2.5/s`).waitFor();
  });
  expect(await api.ok('GET', path)).toMatchObject({
    ...details,
    limits: { events_per_second: 2.5, max_endpoints: null },
  });
});

it('passes axe on every page in dark at 360 px', () =>
  expectEveryPageAccessible({ colorScheme: 'dark', viewport: { width: 360, height: 740 } }));
