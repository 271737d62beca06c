import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage;
beforeAll(async () => void (stage = await startStage({ SUREHOOK_RETRY_SCHEDULE: '8h' })));
afterAll(() => stage?.stop());

it('switches order on, and leads from a held delivery to the one that it waits for, which can be skipped', async () => {
  const { endpoint, hook, open, publish, deliveries } = await stage.customer();
  hook.answerWith(500, 204);
  await open(`endpoints/${endpoint.id}`, async (page) => {
    await button(page, 'Edit').click();
    await page.getByText('Advanced').click();
    await page.locator('select[name=ordering]').selectOption('subject');
    await button(page, 'Save').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await sees(page, 'In order for each subject');
  });

  await publish({ id: 'inv_1:created', type: 'invoice.created', subject: 'inv_1' });
  await publish({ id: 'inv_1:paid', type: 'invoice.paid', subject: 'inv_1' });
  await deliveries(1, ({ waiting_on }) => waiting_on === 'retry');
  const [held] = await deliveries(1, ({ waiting_on }) => waiting_on === 'order');
  await open(`deliveries/${held.id}`, async (page) => {
    const link = page.getByRole('link', { name: 'invoice.created inv_1:created' });
    expect(await link.getAttribute('href')).toContain(`/deliveries/${held.waiting_for}`);
    await page.setViewportSize({ width: 360, height: 640 });
    await expectAccessible(page);
    await button(page, 'Skip that one…').click();
    await button(page, 'Skip it').click();
    await sees(page, 'Succeeded');
  });
  expect(hook.received.map(({ headers }) => headers['webhook-id'])).toEqual(['inv_1:created', 'inv_1:paid']);
});
