import { eventually } from '#surehook/testing';
import { execFileSync } from 'node:child_process';
import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage, api;

beforeAll(async () => {
  // Only the first retry comes by itself while these tests run.
  stage = await startStage({ SUREHOOK_RETRY_SCHEDULE: '1s,8h', SUREHOOK_API_VERSION: '2026-01' });
  api = stage.api;
});
afterAll(() => stage?.stop());

const succeeded = ({ status }) => status === 'succeeded';
const tried = (times) => (delivery) => delivery.attempt_count === times;
const clipboard = (page) => page.evaluate('navigator.clipboard.readText()');

describe('stats', () => {
  it('tells a slow tenth of the answers from the rest', async () => {
    const shop = await stage.customer();
    const delays = [...Array(9).fill(2050), 2900];
    shop.hook.answerWith(...delays.map((delayMs) => ({ status: 204, delayMs })));
    await Promise.all(delays.map(() => shop.publish()));
    const attempts = (await shop.deliveries(10, succeeded)).map(({ id }) => api.list(`/v1/deliveries/${id}/attempts`));
    const took = (await Promise.all(attempts)).map(([{ duration_ms }]) => duration_ms).sort((a, b) => a - b);
    await shop.open(`endpoints/${shop.endpoint.id}`, async (page) => {
      for (const [name, exact] of Object.entries({ 'Median response': took[4], '95th percentile': took[9] })) {
        const shown = await page.locator(`.figures dt:text("${name}") + dd`).textContent();
        expect(Math.abs((parseFloat(shown) * 1000) / exact - 1)).toBeLessThan(0.03);
      }
    });
  });

  it.each(['America/Los_Angeles', 'Pacific/Kiritimati'])(
    "charts today's attempts under today in %s",
    async (timezoneId) => {
      const shop = await stage.customer();
      await shop.publish();
      const [{ last_attempt_at }] = await shop.deliveries(1, succeeded);
      const { format } = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: timezoneId });
      const journey = async (page) => {
        await page.getByRole('radio', { name: '30 days' }).click();
        await eventually(async () => {
          await page.locator('.recharts-bar-rectangle path').last().hover({ force: true });
          expect(await page.locator('.recharts-tooltip-label').first().textContent()).toBe(
            format(new Date(last_attempt_at)),
          );
        });
      };
      await shop.open(`endpoints/${shop.endpoint.id}`, journey, { timezoneId, locale: 'en-US' });
      expect((await api.get(`${shop.path}/stats`, { time_zone: 'Mars/Olympus' })).body.errors).toMatchObject([
        { path: 'time_zone' },
      ]);
    },
  );
});

it('shows the bytes of each attempt, whatever has become of the endpoint', async () => {
  const shop = await stage.customer({ payload: 'thin' });
  await shop.publish();
  const [{ id }] = await shop.deliveries(1, succeeded);
  await api.ok('PATCH', shop.path, { payload: 'raw' });
  await api.ok('POST', `/v1/deliveries/${id}/replay`);
  await shop.deliveries(1, tried(2));
  await api.ok('PATCH', shop.path, { payload: 'full' });
  const [thin, raw] = shop.hook.received.map(({ body }) => String(body));

  await shop.open(`deliveries/${id}`, async (page) => {
    const card = page.getByRole('region', { name: 'Body' });
    const shows = (body) => eventually(async () => expect(await card.locator('pre').textContent()).toBe(body));
    await card.getByRole('radio', { name: 'Exact' }).click();
    await shows(raw);
    await api.ok('DELETE', shop.path);
    await sees(page, 'Deleted endpoint');
    await card.getByLabel('As sent in').selectOption('Attempt 1');
    await shows(thin);
    await button(card, 'Copy as curl').click();
    await sees(card, 'Copied');
    expect(await clipboard(page)).toContain(`body='${thin}'`);
    await expectAccessible(page);
  });
  expect((await stage.surehook.cli('body', id, '--attempt', '1')).stdout).toBe(thin);
  expect((await api.get(`/v1/deliveries/${id}/body`, { attempt: '3' })).status).toBe(404);
});

it("finds an event's id in any spelling, a subject and a delivery's id with one box", async () => {
  const [shop, stranger] = [await stage.customer(), await stage.customer()];
  const cloudEvent = (id, type) => {
    const event = { specversion: '1.0', source: '/shop', id, type, tenantid: shop.tenant_id, data: {} };
    return api.post('/v1/events', event, { 'content-type': 'application/cloudevents+json' });
  };
  await cloudEvent('billing.invoice.443', 'dotted');
  await cloudEvent('orders/444', 'slashed');
  await shop.publish({ id: 'ord_1', type: 'by.id' });
  await shop.publish({ subject: 'ord_1', type: 'by.subject' });
  const [latest] = await shop.deliveries(4);
  await shop.open('deliveries', async (page) => {
    for (const [search, types] of [
      ['billing.invoice.443', ['dotted']],
      ['orders/444', ['slashed']],
      [latest.id, ['by.subject']],
      ['ord_1', ['by.subject', 'by.id']],
    ]) {
      await page.getByLabel('Event id, subject or delivery id').fill(search);
      await eventually(async () => expect(await page.locator('tbody a').allTextContents()).toEqual(types));
    }
  });
  await shop.publish({ id: 'both', subject: 'both' });
  const find = (search, { tenant_id } = shop) => api.list('/v1/deliveries', { tenant_id, search, limit: '1' });
  await stranger.publish();
  expect(await Promise.all([find('ord_1'), find('both'), find(latest.id, stranger)])).toMatchObject([
    { length: 2 },
    { length: 1 },
    [],
  ]);
});

describe('a page that stays open', () => {
  it("keeps the success rate and a replay's count current", async () => {
    const shop = await stage.customer();
    await shop.publish();
    await shop.deliveries(1, succeeded);
    await shop.open('endpoints', async (page) => {
      await sees(page, '100%');
      shop.hook.answerWith(500);
      await shop.publish();
      await sees(page, '33.3%');
      await button(page, 'Replay what failed…').click();
      await sees(page, '1 event to send');
      await shop.publish();
      await sees(page, '2 events to send');
    });
  });

  it('shows a secret that was rotated elsewhere, and the end of the overlap', async () => {
    const shop = await stage.customer();
    await shop.open(`endpoints/${shop.endpoint.id}`, async (page) => {
      await button(page, 'Reveal the secret').click();
      await sees(page, shop.endpoint.secret);
      const { secret } = await api.ok('POST', `${shop.path}/rotate-secret`, { overlap: '5s' });
      await sees(page, secret);
      await page.getByText('The old secret also signs').waitFor({ state: 'detached' });
    });
  });

  it('drops a refusal and a banner once the delivery has succeeded', async () => {
    const shop = await stage.customer();
    await api.ok('POST', `${shop.path}/disable`);
    await shop.publish();
    const [{ id }] = await shop.deliveries(1, ({ status }) => status === 'dead');
    await shop.open(`deliveries/${id}`, async (page) => {
      await button(page, 'Replay').click();
      await sees(page, 'That did not work');
      await api.ok('POST', `${shop.path}/enable`, { replay: true });
      await sees(page.getByRole('status'), 'Succeeded');
      await page.locator('main:not(:has(.banner))').waitFor();
    });
  });

  it('shows nothing more once its link has ended, even where nothing else changes', async () => {
    const shop = await stage.customer();
    await shop.open('verify', async (page) => {
      await sees(page, 'Check the signature');
      await api.ok('DELETE', `/v1/tenants/${shop.tenant_id}`);
      await sees(page, 'This link has expired');
    });
  });
});

it('gives the end of a Retry-After as the time of a retry that it holds, and marks an answer that was cut', async () => {
  const shop = await stage.customer();
  const wait = { status: 429, headers: { 'retry-after': '600' }, body: 'y'.repeat(4096) };
  // Both requests are out before either is answered, so the retry of the one falls due under the wait of the other.
  const held = [];
  shop.hook.answerWith((_, response) => {
    if (held.push(response) < 2) return;
    held[0].writeHead(wait.status, wait.headers).end(wait.body);
    held[1].writeHead(500).end('x'.repeat(4097));
  });
  await Promise.all([shop.publish(), shop.publish()]);
  const [{ id }] = await shop.deliveries(
    1,
    (each) => each.last_status_code === 500 && each.waiting_on === 'retry_after',
  );
  await shop.open(`deliveries/${id}`, async (page) => {
    await sees(page, /The next attempt is due in \d+ min/);
    await sees(page, 'Only its first 4 KiB are kept');
  });
  const [asker] = await shop.deliveries(1, (each) => each.last_status_code === 429);
  expect(await api.list(`/v1/deliveries/${asker.id}/attempts`)).toMatchObject([{ response_truncated: false }]);
});

it('counts before a replay, and starts none when nothing has failed for good or waits', async () => {
  const shop = await stage.customer();
  shop.hook.answerWith(500);
  await shop.publish();
  const [{ id }] = await shop.deliveries(1, tried(2));
  await api.ok('POST', `/v1/deliveries/${id}/cancel`);
  await shop.open('endpoints', async (page) => {
    await button(page, 'Replay what failed…').click();
    await sees(page, '0 events to send');
    expect(await button(page, 'Start the replay').isDisabled()).toBe(true);
    await page.getByLabel('Send again').selectOption({ label: 'Everything not yet delivered, even if cancelled' });
    await sees(page, '1 event to send');
  });
});

it('starts a replay that is too large to count, and says that its total is not the whole', async () => {
  const shop = await stage.customer();
  await shop.publish();
  await shop.deliveries(1, succeeded);
  await api.ok('POST', `/v1/endpoints/${shop.endpoint.id}/pause`);
  await shop.open('dead-letters', async (page) => {
    // As the API answers for millions of events.
    await page.route('**/v1/replays*', async (route) => {
      if (route.request().postDataJSON()?.dry_run) {
        return route.fulfill({
          status: 503,
          json: { code: 'list_timeout', detail: 'This read passed its time limit of 10 s' },
        });
      }
      const json = await (await route.fetch()).json();
      for (const replay of json.data ?? []) Object.assign(replay, { total: 50_000, counting: true });
      return route.fulfill({ json });
    });
    await button(page, 'Replay everything since…').click();
    await page.getByLabel('Send again').selectOption({ label: 'All events, even those already delivered' });
    await sees(page, 'Too many events to count');
    await button(page, 'Start the replay').click();
    await sees(page, '0 of at least 50,000 delivered');
  });
});

it('shows in the catalog an event of the shape that is sent', async () => {
  await api.ok('PUT', '/v1/event-types/invoice.paid', { example: { amount: 1200 } });
  const shop = await stage.customer();
  await shop.publish();
  const sent = JSON.parse((await shop.hook.requests(1))[0].body);
  await shop.open('event-types', async (page) => {
    const shown = JSON.parse(await page.locator('pre').textContent());
    expect(shown).toEqual({ ...sent, id: expect.any(String), created: expect.any(String) });
  });
});

it('gives code on the verify page that accepts a webhook signed with an imported secret', async () => {
  const shop = await stage.customer({ secret: 'an old secret from before' });
  await shop.publish();
  const [{ headers, body }] = await shop.hook.requests(1);
  await shop.open('verify', async (page) => {
    const call = `console.log(verify(...${JSON.stringify([shop.endpoint.secret, headers, String(body)])}))`;
    const code = `${await page.locator('pre').textContent()}\n${call}`;
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', code]).toString()).toBe('true\n');
  });
});
