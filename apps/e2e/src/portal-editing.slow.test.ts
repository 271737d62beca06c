import { eventually, selfSigned, startReceiver, uniqueName } from '#surehook/testing';
import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

const PHONE = { viewport: { width: 360, height: 640 } };
const tls = selfSigned();

let stage, api;
beforeAll(async () => {
  stage = await startStage({ SUREHOOK_RETRY_SCHEDULE: '8h', SUREHOOK_EGRESS_CA: tls.cert });
  api = stage.api;
});
afterAll(() => stage?.stop());

const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const asOperator = (path, journey, options) => stage.open(path, stage.surehook.adminKey, journey, options);
const dialogCloses = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });

/** The next POST to such a path reaches Surehook, and its answer does not come back. */
async function loseAnswer(page, path) {
  let isLost = false;
  await page.route(path, async (route) => {
    if (isLost || route.request().method() !== 'POST') return route.fallback();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
}

describe('an edit', () => {
  it('sends only what the user changed, and keeps line ends and odd type names', async () => {
    const settings = { description: ' One\r\ntwo\n', event_types: ['Order Created', 'x,y'] };
    const { hook, endpoint, path, open } = await stage.customer(settings);
    await open(`endpoints/${endpoint.id}`, async (page) => {
      const save = async () => {
        const [request] = await Promise.all([
          page.waitForRequest((sent) => sent.method() === 'PATCH'),
          button(page, 'Save').click(),
        ]);
        await dialogCloses(page);
        return request.postDataJSON();
      };
      await button(page, 'Edit').click();
      await page.getByText('Advanced').click();
      await page.getByLabel('URL').press('End');
      await page.getByLabel('URL').pressSequentially('x');
      await page.getByLabel('URL').press('Backspace');
      await page.getByLabel('Rate limit').fill('5');
      await api.ok('PATCH', path, { url: `${hook.url}/moved`, timeout: '3s' });
      await page.locator('h1', { hasText: '/moved' }).waitFor();
      expect(await save()).toEqual({ rate_limit: 5 });

      await button(page, 'Edit').click();
      await page.getByText('Advanced').click();
      const types = page.getByLabel('Event types');
      await types.fill(`${await types.inputValue()}, Order Paid`);
      await page.getByLabel('Description').fill('One\ntwo\nthree');
      await page.getByLabel('API versions').fill('2026-01, 2');
      await page.getByLabel('Legacy signature header').fill('X-Hub-Signature');
      await page.getByLabel('Its prefix').fill('sha256=');
      expect(await save()).toEqual({
        description: 'One\ntwo\nthree',
        event_types: ['Order Created', 'x,y', 'Order Paid'],
        api_versions: ['2026-01', '2'],
        legacy_signature: { header: 'X-Hub-Signature', encoding: 'hex', prefix: 'sha256=' },
      });

      await sees(page, 'X-Hub-Signature');
      await button(page, 'Edit').click();
      await page.getByText('Advanced').click();
      for (const label of ['API versions', 'Legacy signature header']) await page.getByLabel(label).fill('');
      expect(await save()).toEqual({ api_versions: null, legacy_signature: null });
    });
  });

  it('shows each error at its field in plain words, goes there, and hints at a type that the catalog lacks', async () => {
    await api.ok('PUT', '/v1/event-types/invoice.paid');
    const { endpoint, open } = await stage.customer();
    const journey = async (page) => {
      await button(page, 'Edit').click();
      await page.getByLabel('Event types').fill('invoice.*, invoice.payed');
      await sees(page, 'Not in the catalog: invoice.payed.');
      await page.getByText('Advanced').click();
      for (const [label, wrong, message] of [
        ['Concurrency', '5000', 'Must be at most 1000'],
        ['Concurrency', '1.5', 'Must be a whole number'],
        ['Rate limit', '0', 'Must be at least 0.001'],
        ['Extra headers', 'no colon', 'Write each header as'],
        ['Extra headers', 'Host: a', 'Host must be a valid header name'],
        ['Legacy signature header', 'a b', 'Must be a valid header name'],
      ]) {
        const field = page.getByLabel(label);
        const before = await field.inputValue();
        await field.fill(wrong);
        await page.getByText('Advanced').click();
        await button(page, 'Save').click();
        const note = page.locator('.field:has(:focus)', { hasText: label }).getByText(message);
        const [{ y, height }, footer] = [await note.boundingBox(), await page.locator('.dialog-footer').boundingBox()];
        expect([y > 0, y + height <= footer.y]).toEqual([true, true]);
        await field.fill(before);
      }
      await expectAccessible(page);
    };
    await open(`endpoints/${endpoint.id}`, journey, PHONE);
  });

  it("adds, changes and deletes an event type, with its example's own digits", async () => {
    const type = uniqueName();
    const path = `/v1/event-types/${type}`;
    const example = '{"id": 9007199254740993, "price": 1.10}';
    await asOperator('event-types', async (page) => {
      const dialog = page.getByRole('dialog');
      await button(page, 'Add event type').click();
      await dialog.getByLabel('Name').fill(type);
      await dialog.getByLabel('Example').fill('{oops');
      await button(dialog, 'Add event type').click();
      await sees(dialog, 'Is not valid JSON');
      await dialog.getByLabel('Example').fill(example);
      await button(dialog, 'Add event type').click();

      await button(page.getByRole('region', { name: type }), 'Edit').click();
      await api.ok('PUT', path, `{"description":"From another tab","example":${example}}`);
      await dialog.getByLabel('Schema', { exact: true }).fill('{"type":"object"}');
      await button(dialog, 'Save').click();
      await dialogCloses(page);
      const { text, body } = await api.get(path);
      expect(body).toMatchObject({ description: 'From another tab', schema: { type: 'object' } });
      expect(text).toContain(example);

      await button(page, 'Add event type').click();
      await dialog.getByLabel('Name').fill(type);
      await button(dialog, 'Add event type').click();
      await sees(dialog, 'Is in the catalog already');
      await button(dialog, 'Cancel').click();

      await button(page, 'Delete').click();
      await button(dialog, 'Delete').click();
      await dialogCloses(page);
      expect((await api.get(path)).status).toBe(404);
    });
  });
});

it('adds an https endpoint, rotates and replays once each, through double clicks and lost answers', async () => {
  const secure = await startReceiver({ tls });
  const tenant_id = uniqueName();
  const { token } = await api.ok('POST', `/v1/tenants/${tenant_id}/portal-links`);
  const journey = async (page) => {
    const dialog = page.getByRole('dialog');
    await button(page, 'Add endpoint').click();
    await page.getByLabel('URL').fill(secure.url);
    await loseAnswer(page, '**/v1/endpoints');
    await button(dialog, 'Add endpoint').click();
    await sees(dialog, 'The server cannot be reached');
    await button(dialog, 'Add endpoint').dblclick();
    await button(page, 'Rotate').waitFor();
    const endpoints = await api.list('/v1/endpoints', { tenant_id });
    expect(endpoints).toHaveLength(1);

    const secrets = () => api.ok('GET', `/v1/endpoints/${endpoints[0].id}/secret`);
    const { secret } = await secrets();
    await sees(page, '••••');
    await button(page, 'Rotate').click();
    await loseAnswer(page, '**/rotate-secret');
    await button(dialog, 'Rotate').click();
    await sees(dialog, 'The server cannot be reached');
    await button(dialog, 'Rotate').click();
    await dialogCloses(page);
    expect((await secrets()).previous_secret).toBe(secret);
    await button(page, 'Rotate').click();
    await sees(dialog, `The previous secret, ending in ${secret.slice(-6)}, will stop at once`);
    await button(dialog, 'Cancel').click();

    await secure.requestFor((await api.publish({ tenant_id })).id);
    await link(page, 'invoice.paid').click();
    await sees(page.getByRole('status'), 'Succeeded');
    const replays = [];
    page.on('request', (request) => request.url().endsWith('/replay') && replays.push(request));
    // A double click whose second half comes after the answer to its first.
    await button(page, 'Replay').click();
    await secure.requests(2);
    await page.locator('button:not([aria-disabled])', { hasText: 'Replay' }).waitFor();
    await button(page, 'Replay').dispatchEvent('click', { detail: 2 });
    await eventually(
      async () => (await page.getByRole('list', { name: 'Timeline' }).getByText('HTTP 20').count()) === 2,
    );
    expect(replays).toHaveLength(1);
  };
  await stage.open('', token, journey).finally(() => secure.close());
});

it("dismisses a deleted endpoint's dead letters, which hide no other endpoint's banner", async () => {
  const kept = await stage.customer({ event_types: ['old'] });
  const deleted = await stage.customer({ event_types: ['new'] }, kept.tenant_id);
  for (const { path } of [kept, deleted]) await api.ok('POST', `${path}/disable`);
  const events = ['old', ...Array(50).fill('new')].map((type) => ({ tenant_id: kept.tenant_id, type, data: 1 }));
  await api.ok('POST', '/v1/events/batch', { events });
  await deleted.deliveries(50, ({ status }) => status === 'dead');
  await api.ok('DELETE', deleted.path);
  await kept.open('dead-letters', async (page) => {
    await sees(page, `${kept.hook.url} is disabled`);
    await button(page, 'Dismiss them').click();
    await button(page, 'Dismiss').click();
    await eventually(async () => expect(await page.locator('tbody a').allTextContents()).toEqual(['old']));
    await button(page, 'Dismiss them').waitFor({ state: 'detached' });
  });
});

it('lists the deliveries of one local day, ignores empty filters, and keeps the filters on the way back', async () => {
  const { publish, open } = await stage.customer();
  const { accepted_at } = await publish();
  // A zone in which that moment falls on another day than in UTC.
  const timeZone = new Date(accepted_at).getUTCHours() < 11 ? 'Etc/GMT+12' : 'Etc/GMT-14';
  const journey = async (page) => {
    await link(page, 'invoice.paid').waitFor();
    await page.getByLabel('Day').fill(accepted_at.slice(0, 10));
    await sees(page, 'Nothing matches');
    await page.getByLabel('Day').fill(new Date(accepted_at).toLocaleDateString('sv', { timeZone }));
    await page.getByLabel('Status').selectOption('succeeded');
    const filtered = page.url();
    await link(page, 'invoice.paid').click();
    await page.reload();
    await link(page.getByRole('main'), 'Deliveries').click();
    await link(page, 'invoice.paid').waitFor();
    expect(page.url()).toBe(filtered);
  };
  await open('deliveries?status=&type=&endpoint=&search=%20', journey, { timezoneId: timeZone });
});

it('marks and links a failing tenant, and keeps the menu and the ends of URLs on a phone’s screen', async () => {
  const { tenant_id, hook, publish, deliveries } = await stage.customer();
  hook.answerWith(500);
  await publish();
  await deliveries(1, ({ attempt_count }) => attempt_count > 0);
  const long = `${hook.url}/${'segment'.repeat(30)}`;
  for (const end of ['eu', 'us']) await api.createEndpoint({ tenant_id, url: `${long}/${end}` });
  const journey = async (page) => {
    await page.getByRole('row', { name: tenant_id }).getByText('Failing').waitFor();
    const current = await page.locator('nav [aria-current=page]').boundingBox();
    expect(current.x + current.width).toBeLessThanOrEqual(PHONE.viewport.width);
    await link(page.locator('.banner'), tenant_id).click();
    await link(page, hook.url).waitFor();

    await page.getByLabel('Status').selectOption('');
    const url = page.getByRole('link', { name: /segment\/us$/ });
    expect(await url.evaluate((a) => a.closest('td').scrollWidth - a.closest('td').clientWidth)).toBe(0);
    await url.click();
    await page.locator('h1', { hasText: `${long}/us` }).waitFor();
    await expectAccessible(page);
    await link(page, 'Search and filter').click();
    await page.locator('option', { hasText: /^.{14}….{11}\/eu$/ }).waitFor({ state: 'attached' });
  };
  await asOperator(`tenants?search=${tenant_id}`, journey, PHONE);
});
