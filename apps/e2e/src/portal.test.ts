import { KafkaClient } from '#surehook/kafka';
import { eventually, listen, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { createServer } from 'node:http';
import { expectAccessible, launchChromium, visit } from './portal-browser';

const NAME = 'Acme <b>"$&" Pay';
const MARKUP = '<img src="/missing.png"><b>down</b>';

let surehook, api, receiver, browser, hostOrigin;
const host = createServer((_, response) => response.setHeader('content-type', 'text/html').end('<iframe></iframe>'));

beforeAll(async () => {
  await listen(host);
  hostOrigin = `http://127.0.0.1:${host.address().port}`;
  const env = {
    SUREHOOK_RETRY_SCHEDULE: '100ms',
    SUREHOOK_PORTAL_NAME: NAME,
    SUREHOOK_PORTAL_COLOR: 'ffd400',
    SUREHOOK_PORTAL_ORIGINS: hostOrigin,
    SUREHOOK_TRACE_URL: `${hostOrigin}/traces/{trace_id}`,
  };
  [surehook, receiver, browser] = await Promise.all([startSurehook({ env }), startReceiver(), launchChromium()]);
  api = surehook.api;
});
afterAll(() => Promise.all([browser?.close(), surehook?.stop(), receiver?.close(), host.close()]));

const linkFor = (tenant, body = {}) => api.ok('POST', `/v1/tenants/${tenant}/portal-links`, body);
const pageUrl = (path, { token }) => `${surehook.url}/portal/${path}#token=${token}`;
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const sees = (scope, text) => scope.getByText(text).first().waitFor();

/** A new tenant with one endpoint, whose receiver gives these answers. */
async function customer(...answers) {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  if (answers.length > 0) hook.answerWith(...answers);
  const endpoint = await api.createEndpoint({ tenant_id, url: hook.url });
  const publish = (event = {}) => api.publish({ tenant_id, ...event });
  const deliveries = (status, count) =>
    eventually(async () => {
      const found = await api.list('/v1/deliveries', { tenant_id, status });
      return found.length === count && found;
    });
  return { tenant_id, hook, endpoint, publish, deliveries, portal: await linkFor(tenant_id) };
}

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

it.each([
  { colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  { colorScheme: 'dark', viewport: { width: 360, height: 740 } },
])('passes axe on every page in $colorScheme at $viewport.width px', async (options) => {
  const { tenant_id, endpoint, publish, deliveries } = await customer({ status: 503, body: '{"retry":true}' });
  await api.ok('PUT', '/v1/event-types/invoice.paid', { description: 'It was paid.', example: { amount: 1200 } });
  await publish({ subject: 'long'.repeat(60) });
  const [delivery] = await deliveries('dead', 1);
  const journey = async (page) => {
    await expectAccessible(page);
    await page.getByLabel('Admin key').fill(surehook.adminKey);
    await button(page, 'Sign in').click();
    await sees(page, tenant_id);
    for (const section of await page.getByRole('navigation').getByRole('link').all()) {
      await section.click();
      await page.getByRole('heading', { level: 1, name: await section.textContent() }).waitFor();
      await expectAccessible(page);
    }
    for (const [path, shown] of [
      [`endpoints/${endpoint.id}`, 'Response time'],
      [`deliveries/${delivery.id}`, 'Copy as curl'],
    ]) {
      await page.goto(`${surehook.url}/portal/${path}`);
      await sees(page, shown);
      await expectAccessible(page);
    }
  };
  await visit(browser, surehook.url, journey, options);
});
