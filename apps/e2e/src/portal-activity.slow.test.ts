import { readFileSync } from 'node:fs';
import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage;
beforeAll(async () => (stage = await startStage({})));
afterAll(() => stage?.stop());

it('shows a tenant its activity and exports it, and counts a secret as seen only when it is asked for', async () => {
  const shop = await stage.customer();
  const { api } = stage;
  const olive = api.as((await api.ok('POST', '/v1/keys', { role: 'admin', name: 'Olive' })).key);
  await olive.ok('PATCH', shop.path, { description: '<b>Zoë</b>', url: `${shop.hook.url}/moved` });
  const views = () => api.list('/v1/activity', { tenant_id: shop.tenant_id, action: 'secret.viewed' });

  await shop.open(`endpoints/${shop.endpoint.id}`, async (page) => {
    await sees(page, '••••');
    await expectAccessible(page);
    expect(await views()).toEqual([]);
    await button(page, 'Copy the secret').click();
    await sees(page, 'Copied');
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(shop.endpoint.secret);
    await button(page, 'Reveal the secret').click();
    await sees(page, shop.endpoint.secret);
    expect(await views()).toHaveLength(1);
    await button(page, 'Rotate').click();
    await button(page.getByRole('dialog'), 'Rotate').click();
    await sees(page, 'The old secret also signs until');
    await sees(page, (await api.ok('GET', `${shop.path}/secret`)).secret);
    await page.reload();
    await sees(page, 'The old secret also signs until');

    await page.getByRole('link', { name: 'Activity', exact: true }).click();
    await sees(page, 'Secret viewed');
    await expectAccessible(page);
    await button(page, 'Endpoint updated').click();
    await sees(page.getByRole('dialog'), '<b>Zoë</b>');
    await expectAccessible(page);
    expect(await page.locator('body').textContent()).not.toContain('Olive');
    await button(page, 'Close').click();

    await page.getByLabel('Action', { exact: true }).fill('endpoint.updated');
    await button(page, 'Secret rotated').waitFor({ state: 'detached' });
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
    expect(readFileSync(await download.path(), 'utf8').split('\r\n')).toEqual([
      expect.stringMatching(/^\uFEFFid,at,actor,/),
      expect.stringMatching(/"operator".*Zoë/),
      '',
    ]);
  });

  const onPhone = async (page) => {
    await sees(page, 'by Olive');
    await expectAccessible(page);
    await button(page, 'Endpoint updated').click();
    await sees(page.getByRole('dialog'), 'Olive (admin)');
    await expectAccessible(page);
  };
  await stage.open('activity', stage.surehook.adminKey, onPhone, { viewport: { width: 375, height: 740 } });
});
