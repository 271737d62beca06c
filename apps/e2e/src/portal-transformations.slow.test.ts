import { startReceiver, startSurehook } from '#surehook/testing';
import { subscribe } from './delivery/subscriber';
import { expectAccessible, launchChromium, visit } from './portal-browser';

let surehook, receiver, browser;
beforeAll(async () => {
  [surehook, receiver, browser] = await Promise.all([startSurehook(), startReceiver(), launchChromium()]);
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close(), browser?.close()]));

const SHOWN = {
  'Slack message': 'plain_text',
  'Teams message': 'AdaptiveCard',
  'Discord message': 'allowed_mentions',
  'Form body': 'event_type=invoice.paid&amount=1200',
};

it('previews each starting point on a real event, saves one, and shows what it sent', async () => {
  const { tenant_id, endpoint, hook, publish, delivery } = await subscribe(surehook, receiver.at());
  await publish();
  await hook.requests(1);
  const { token } = await surehook.api.ok('POST', `/v1/tenants/${tenant_id}/portal-links`);

  await visit(browser, `${surehook.url}/portal/endpoints/${endpoint.id}#token=${token}`, async (page) => {
    await page.getByRole('button', { name: /more/i }).click();
    await page.getByRole('menuitem', { name: 'Transform webhooks…' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Code').fill('\nfunction handler( {');
    await dialog
      .getByRole('status')
      .getByText(/SyntaxError.*line 2/)
      .waitFor();
    await dialog.getByRole('button', { name: 'Save' }).click();
    await dialog
      .getByRole('alert')
      .getByText(/SyntaxError.*line 2/)
      .waitFor();

    for (const [label, text] of Object.entries(SHOWN)) {
      await dialog.getByLabel('Start from').selectOption({ label });
      await dialog.locator('pre', { hasText: text }).waitFor();
    }
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Show the code').click();
    await expectAccessible(page);

    const { id } = await delivery(await publish(), { status: 'succeeded' });
    expect(String(hook.received[1].body)).toBe(SHOWN['Form body']);
    await page.goto(`${surehook.url}/portal/deliveries/${id}`);
    await page.locator('pre', { hasText: SHOWN['Form body'] }).waitFor();
  });
});
