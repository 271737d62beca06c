import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage;
beforeAll(async () => void (stage = await startStage({})));
afterAll(() => stage?.stop());

it("lets a tenant make a pull endpoint's key, see its reader catch up, and delete the key", async () => {
  const { endpoint, publish, open } = await stage.customer({ destination: 'pull', url: undefined });
  await Promise.all([publish(), publish()]);
  await open(`endpoints/${endpoint.id}`, async (page) => {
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
