import { KafkaClient } from '#surehook/kafka';
import { uniqueName } from '#surehook/testing';
import { expectAccessible, visit } from './portal-browser';
import {
  api,
  browser,
  button,
  customer,
  expectEveryPageAccessible,
  hostOrigin,
  link,
  linkFor,
  MARKUP,
  NAME,
  pageUrl,
  receiver,
  sees,
  surehook,
  useBrandedPortal,
} from './portal-branded';

useBrandedPortal();

describe('serving', () => {
  it('sends the root to the portal, under a strict policy', async () => {
    expect((await fetch(surehook.url)).url).toBe(`${surehook.url}/portal/`);
    const policy = (await api.get('/portal/deliveries/any')).headers['content-security-policy'];
    expect(policy).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self'/);
    expect(policy.split('; ')).toContain(`frame-ancestors ${hostOrigin}`);
  });

  it('serves its assets for good, and nothing beside them', async () => {
    const [script] = /assets\/[\w-]+\.js/.exec((await api.get('/portal/')).text);
    expect((await api.get(`/portal/${script}`)).headers['cache-control']).toContain('immutable');
    for (const file of ['missing.js', '..%2Findex.html', 'a%00b']) {
      expect((await api.get(`/portal/assets/${file}`)).status).toBe(404);
    }
  });
});

describe('a tenant', () => {
  it('adds an endpoint, reads the answer to a failing test, and replays it to success', async () => {
    const hook = receiver.at();
    hook.answerWith({ status: 500, body: MARKUP }, 204);
    await visit(browser, (await linkFor(uniqueName())).url, async (page) => {
      await sees(page, 'No endpoints yet');
      expect(page.url()).toBe(`${surehook.url}/portal/endpoints`);
      expect(await page.title()).toBe(`Endpoints · ${NAME}`);

      const dialog = page.getByRole('dialog');
      await button(page, 'Add endpoint').click();
      await dialog.getByLabel('URL').fill('ftp://127.0.0.1/hook');
      await page.keyboard.press('Enter');
      await dialog.locator('[name=url][aria-invalid=true]').waitFor();
      await expectAccessible(page);
      await dialog.getByLabel('URL').fill(hook.url);
      await button(dialog, 'Add endpoint').click();

      await button(page, 'Send a test').click();
      await dialog.getByLabel('Data').fill('{"id":9007199254740993,"p":1.10}');
      await button(dialog, 'Send').click();
      await sees(dialog, 'HTTP 500');
      expect(await dialog.locator('pre').textContent()).toBe(MARKUP);

      await link(dialog, 'View the delivery').click();
      await sees(page.getByRole('region', { name: 'Body' }), '"id": 9007199254740993, "p": 1.10');
      await button(page, 'Replay').click();
      await sees(page.getByRole('status'), 'Succeeded');
      await sees(page.getByRole('list', { name: 'Timeline' }), 'HTTP 204');

      const [first, second] = await hook.requests(2);
      expect(second.body).toEqual(first.body);
      await button(page, 'Copy as curl').click();
      await sees(page, 'Copied');
      expect(await page.evaluate('navigator.clipboard.readText()')).toContain(`body='${first.body}'`);
    });
  });

  it("sees nothing of another tenant's, even in the tab that showed it", async () => {
    const owner = await customer();
    const { id } = await owner.publish();
    const [delivery] = await owner.deliveries('succeeded', 1);
    const stranger = await linkFor(uniqueName());
    await visit(browser, pageUrl(`deliveries/${delivery.id}`, owner.portal), async (page) => {
      await sees(page, id);
      for (const [path, shown] of [
        [`deliveries/${delivery.id}`, 'Not found'],
        [`endpoints/${owner.endpoint.id}`, 'Not found'],
        [`endpoints?tenant=${owner.tenant_id}`, 'No endpoints yet'],
        [`deliveries?search=${id}`, 'Nothing matches'],
        ['tenants', 'Page not found'],
      ]) {
        await page.goto(pageUrl(path, stranger));
        await sees(page, shown);
        const text = await page.locator('body').innerText();
        for (const hidden of [id, owner.hook.url]) expect(text).not.toContain(hidden);
      }
    });
  });

  it('is told why an endpoint was disabled, and gets everything back', async () => {
    const { hook, publish, deliveries, portal } = await customer(410, 204);
    await publish();
    await deliveries('dead', 1);
    await visit(browser, pageUrl('dead-letters', portal), async (page) => {
      await sees(page, 'It answered 410 Gone');
      await publish({ type: 'invoice.voided' });
      await link(page, 'invoice.voided').waitFor();
      await button(page, 'Enable and replay…').click();
      await button(page, 'Enable and replay').click();
      await sees(page, '2 of 2 delivered');
      await sees(page, 'No dead letters');
      expect(hook.received).toHaveLength(3);
    });
  });

  it('edits, rotates, pauses and deletes an endpoint', async () => {
    const { endpoint, hook, publish, portal } = await customer();
    const path = `/v1/endpoints/${endpoint.id}`;
    await api.ok('PATCH', path, { url: hook.url.replace('//', '//user:pass@'), notify_emails: ['a@example.test'] });
    await visit(browser, pageUrl(`endpoints/${endpoint.id}`, portal), async (page) => {
      const dialog = page.getByRole('dialog');
      await button(page, 'Edit').click();
      await dialog.getByLabel('Event types').fill('invoice.*, order.created');
      await dialog.getByLabel('Alert e-mails').fill('');
      await button(dialog, 'Save').click();
      await sees(page, 'order.created');
      const saved = { event_types: ['invoice.*', 'order.created'], notify_emails: [], has_credentials: true };
      expect(await api.ok('GET', path)).toMatchObject(saved);
      await page.locator('button:focus', { hasText: 'Edit' }).waitFor();

      await button(page, 'Reveal the secret').click();
      await sees(page, endpoint.secret);
      await button(page, 'Rotate').click();
      await button(dialog, 'Rotate').click();
      await sees(page, 'The old secret also signs until');
      await sees(page, (await api.ok('GET', `${path}/secret`)).secret);

      const choose = async (name) => {
        await button(page, 'More actions').press('Enter');
        await page.getByRole('menuitem', { name }).press('Enter');
        await button(dialog, name).press('Enter');
      };
      await choose('Pause');
      await sees(page, 'This endpoint is paused');
      const { id } = await publish();
      await link(page, 'invoice.paid').click();
      await sees(page, 'Waiting for the endpoint to be resumed');
      await button(page, 'Resume').click();
      await hook.requestFor(id);

      await page.goBack();
      await choose('Delete');
      await sees(page, 'No endpoints yet');
      expect((await api.get(path)).status).toBe(404);
    });
  });

  it('changes nothing with a read-only link, is told of an outage, and of the end of the link', async () => {
    const { tenant_id, endpoint } = await customer();
    const portal = await linkFor(tenant_id, { read_only: true });
    await visit(browser, pageUrl(`endpoints/${endpoint.id}`, portal), async (page) => {
      await sees(page, 'No deliveries yet');
      expect(await page.getByRole('main').getByRole('button').count()).toBe(0);

      await page.route('**/v1/deliveries?*', (route) => route.abort());
      await link(page, 'Deliveries').click();
      await sees(page, 'The server cannot be reached');
      await page.unrouteAll();
      await sees(page, 'No deliveries yet');

      await api.ok('DELETE', `/v1/tenants/${tenant_id}`);
      await sees(page, 'This link has expired');
    });
  });

  it('uses the portal inside a page of a listed origin', async () => {
    const { hook, portal } = await customer();
    const journey = async (page) => {
      await page.locator('iframe').evaluate((frame, src) => Object.assign(frame, { src, width: 1000 }).src, portal.url);
      await sees(page.frameLocator('iframe'), hook.url);
    };
    await visit(browser, hostOrigin, journey, { origins: [hostOrigin, surehook.url] });
  });
});

describe('the operator', () => {
  it('signs in, searches across tenants, follows a trace and deals with a rejected input', async () => {
    const { tenant_id, hook, publish, deliveries } = await customer(500);
    const { id } = await publish();
    const [{ id: deliveryId }] = await deliveries('dead', 1);
    const attempts = await api.list(`/v1/deliveries/${deliveryId}/attempts`);
    const kafka = new KafkaClient({ brokers: [surehook.brokers] });
    await kafka.producer().send([{ topic: `${surehook.prefix}.events`, key: 'bad', value: '{oops' }]);
    await kafka.close();

    await visit(browser, surehook.url, async (page) => {
      for (const [key, shown] of [
        ['wrong', 'That key is not known'],
        [surehook.adminKey, tenant_id],
      ]) {
        await page.getByLabel('Admin key').fill(key);
        await button(page, 'Sign in').click();
        await sees(page, shown);
      }
      await link(page, 'Show failing endpoints').click();
      await page.getByRole('row', { name: hook.url }).getByText('Failing').waitFor();

      await link(page, 'Deliveries').click();
      await page.getByLabel('Event id, subject or delivery id').fill(id);
      await page.getByRole('row', { name: id }).getByRole('link').click();
      const trace = await link(page, 'View the trace').first().getAttribute('href');
      expect(trace).toBe(`${hostOrigin}/traces/${attempts.at(-1).trace_id}`);

      await link(page, 'Rejected inputs').click();
      await page.locator('tbody button').click();
      await sees(page.getByRole('dialog'), '{oops');
      await button(page, 'Retry').click();
      await sees(page, 'That did not work');
      await button(page, 'Discard').click();
      await page.getByRole('dialog', { name: 'Discard this input?' }).getByRole('button', { name: 'Discard' }).click();
      await sees(page, 'No rejected inputs');

      await link(page, 'Sources').click();
      await page.getByRole('row', { name: 'event store' }).waitFor();
      await link(page, 'Audit').click();
      await sees(page, 'Nothing is missing');
      await button(page, 'Sign out').click();
      await page.reload();
      await page.getByLabel('Admin key').waitFor();
    });
  });
});

it('passes axe on every page in light at 1280 px', () =>
  expectEveryPageAccessible({ colorScheme: 'light', viewport: { width: 1280, height: 800 } }));
