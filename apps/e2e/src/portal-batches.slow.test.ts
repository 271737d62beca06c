import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage;
beforeAll(async () => void (stage = await startStage({})));
afterAll(() => stage?.stop());

it('switches batches on, and shows which batch a delivery went in', async () => {
  const { endpoint, hook, publish, deliveries, open } = await stage.customer();
  await open(`endpoints/${endpoint.id}`, async (page) => {
    await button(page, 'Edit').click();
    await page.getByText('Advanced').click();
    await page.getByLabel('Batch size').fill('2');
    await page.getByLabel('Batch wait').fill('soon');
    await button(page, 'Save').click();
    await sees(page, 'Must be a duration from 0s to 1h');
    await page.getByLabel('Batch wait').fill('10m');
    await button(page, 'Save').click();
    await sees(page, 'Up to 2 events, within 10m');

    await Promise.all([publish(), publish()]);
    const [{ headers }] = await hook.requests(1);
    const [{ id }] = await deliveries(2, ({ status }) => status === 'succeeded');
    await page.goto(new URL(`../deliveries/${id}`, page.url()).href);
    await sees(page, `of 2 in the batch ${headers['webhook-id']}`);
    await expectAccessible(page);
  });
});
