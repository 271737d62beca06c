import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

const FILTER = '{"data": {"amount": {"$gte": 9007199254740993}}}';

let stage;
beforeAll(async () => {
  stage = await startStage({});
});
afterAll(() => stage?.stop());

it('shows what a filter would match as it is typed, and saves it and the channels to the digit', async () => {
  const { api } = stage;
  const { endpoint, path, open, tenant_id } = await stage.customer();
  for (const amount of ['5', '9007199254740992', '9007199254740993']) {
    const head = `"tenant_id":"${tenant_id}","type":"invoice.paid","id":"inv_${amount}"`;
    await api.ok('POST', '/v1/events', `{${head},"data":{"amount":${amount}}}`);
  }
  await open(`endpoints/${endpoint.id}`, async (page) => {
    const dialog = page.getByRole('dialog');
    const editor = dialog.getByRole('textbox', { name: 'Filter' });
    const openEditor = async () => {
      await button(page, 'More actions').click();
      await page.getByRole('menuitem', { name: 'Filter events' }).click();
    };
    const save = async () => {
      await button(page, 'Save').click();
      await dialog.waitFor({ state: 'detached' });
    };
    await openEditor();
    await sees(dialog, 'It would get 3 of the latest 3');
    await editor.fill('{"data":');
    await sees(dialog, 'is not valid JSON');
    await editor.fill('{"data":{"$regex":"x"}}');
    await sees(dialog, 'filter.data.$regex: is not an operator');
    await editor.fill(FILTER);
    await sees(dialog, 'It would get 1 of the latest 3');
    await dialog.locator('summary', { hasText: /Matches.*inv_9007199254740993/ }).click();
    await sees(dialog.locator('pre'), '"amount": 9007199254740993');
    await expectAccessible(page);
    await page.setViewportSize({ width: 360, height: 640 });
    await expectAccessible(page);
    await save();
    await sees(page.locator('pre'), FILTER);

    await button(page, 'Edit').click();
    await page.getByText('Advanced').click();
    await page.getByLabel('Channels').fill('eu, us');
    await save();
    expect((await api.get(path)).text).toContain(`"channels":["eu","us"],"filter":${FILTER}`);
    await expectAccessible(page);

    await openEditor();
    expect(await editor.inputValue()).toBe(FILTER);
    await editor.fill('');
    await save();
    expect((await api.ok('GET', path)).filter).toBeNull();
  });
});
