import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage;
beforeAll(async () => void (stage = await startStage({})));
afterAll(() => stage?.stop());

it('lets a tenant add a pull endpoint and its key, see its reader catch up, and delete the key', async () => {
  const { tenant_id, publish, open } = await stage.customer();
  await open('endpoints', async (page) => {
    await button(page, 'Add endpoint').click();
    await button(page, 'Use a queue, a bucket or polling instead').click();
    await page.getByLabel('Send to').selectOption('pull');
    await page.getByText('Advanced').click();
    expect(await page.getByLabel(/URL|Timeout|Alert/).count()).toBe(0);
    await button(page.getByRole('dialog'), 'Add endpoint').click();
    await sees(page, 'Up to date');
    await button(page, 'Edit').click();
    await page.getByLabel('Description').fill('Behind the firewall');
    await button(page, 'Save').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    const [, endpoint] = await stage.api.list('/v1/endpoints', { tenant_id });
    expect(endpoint).toMatchObject({ destination: 'pull', description: 'Behind the firewall' });

    await Promise.all([publish(), publish()]);
    const figure = (name, value) => page.locator('.figures div', { hasText: `${name}${value}` }).waitFor();
    await figure('Unread events', 2);
    await figure('Last event read', 'None yet');
    await button(page, 'Add key').click();
    await page.getByLabel('Name').fill('warehouse');
    await button(page, 'Add').click();
    const reader = stage.api.as(await page.getByLabel('Key', { exact: true }).inputValue());
    await button(page, 'Done').click();
    await sees(page, 'warehouse');
    await expectAccessible(page);

    await button(page, 'Send a test').click();
    await button(page, 'Send').click();
    await sees(page, 'Waiting for your reader to fetch it');
    expect(await reader.list('/v1/events')).toHaveLength(3);
    await sees(page, 'Fetched by the reader');
    await page.getByRole('link', { name: 'View the delivery' }).click();
    await page.getByRole('heading', { name: 'Fetched by the reader' }).waitFor();
    expect(await button(page, 'Replay').count()).toBe(0);
    await expectAccessible(page);

    await page.getByRole('link', { name: `Pull ${endpoint.id}` }).click();
    await figure('Behind by', 'Up to date');
    await button(page, 'Delete warehouse').click();
    await button(page, 'Delete').click();
    await sees(page, 'No keys yet');
    expect((await reader.get('/v1/events')).status).toBe(401);
  });
});
