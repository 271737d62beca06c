import { eventually } from '#surehook/testing';
import { button, sees, startStage } from './portal-stage';

let stage, api;
beforeAll(async () => {
  stage = await startStage({});
  api = stage.api;
});
afterAll(() => stage?.stop());

it('tags events from the catalog, finds one by its order number, and erases it', async () => {
  const shop = await stage.customer({}, 'acme');
  const asAdmin = (path, journey) => stage.open(path, stage.surehook.adminKey, journey);
  await asAdmin('event-types', async (page) => {
    await page.getByRole('button', { name: /^Add/ }).first().click();
    await page.getByLabel('Name').fill('order.paid');
    await page.getByLabel('Tag paths').fill('/order, /email');
    await page.getByRole('dialog').getByRole('button', { name: 'Add event type' }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  });
  await shop.publish({ type: 'order.paid', data: { order: 'A-1042', email: 'ann@example.com' } });
  const [delivery] = await shop.deliveries(1, ({ status }) => status === 'succeeded');

  await asAdmin('deliveries?search=A-1042', async (page) => {
    await page.locator('tbody a').first().click();
    await page.getByRole('link', { name: 'ann@example.com' }).waitFor();
  });
  await asAdmin('tenants', async (page) => {
    await button(page, 'Erase a person of acme').click();
    await page.getByLabel('Find their events by').selectOption('tag');
    await page.getByLabel('Value').fill('ann@example.com');
    await button(page, 'Count').click();
    await sees(page, 'Erase 1 event?');
    await button(page, 'Erase').click();
    await page.getByRole('dialog', { name: 'Erased' }).waitFor();
  });
  await asAdmin(`deliveries/${delivery.id}`, async (page) => {
    await page.getByText('Erased', { exact: true }).waitFor();
    expect(await button(page, 'Replay').count()).toBe(0);
  });
});

it('finishes a long erasure after a crash in its middle', async () => {
  const shop = await stage.customer();
  const { tenant_id } = shop;
  await api.ok('POST', `${shop.path}/pause`, {});
  const events = Array(600).fill({ tenant_id, type: 'paid', subject: 'ann', data: 1 });
  for (let batch = 0; batch < 2; batch++) await api.ok('POST', '/v1/events/batch', { events });
  const { id } = await api.ok('POST', '/v1/erasures', { tenant_id, subject: 'ann' });
  const receipt = () => api.ok('GET', `/v1/erasures/${id}`);
  await eventually(async () => (await receipt()).events > 0);
  await stage.surehook.service().kill();
  await stage.surehook.service().start();

  await eventually(async () => expect(await receipt()).toMatchObject({ status: 'done', events: 1200 }), 60_000);
  await shop.deliveries(1200, ({ status, erased }) => status === 'cancelled' && erased);
}, 120_000);
