import { eventually } from '#surehook/testing';
import { button, sees, startStage } from './portal-stage';

let stage, api;

beforeAll(async () => {
  // No retry comes by itself while these tests run.
  stage = await startStage({ SUREHOOK_RETRY_SCHEDULE: '8h,8h' });
  api = stage.api;
});
afterAll(() => stage?.stop());

const idsOf = (requests) => requests.map(({ headers }) => headers['webhook-id']).sort();
const is = (wanted) => (delivery) => (delivery.waiting_on ?? delivery.status) === wanted;
const finished = (id) =>
  eventually(async () => {
    const replay = await api.ok('GET', `/v1/replays/${id}`);
    return replay.status === 'done' && replay;
  });

/** A disabled endpoint that works again, with two deliveries that wait for a retry and then three dead letters. */
async function disabledCustomer() {
  const shop = await stage.customer();
  shop.hook.answerWith(500);
  const events = [await shop.publish(), await shop.publish()];
  await shop.deliveries(2, is('retry'));
  await api.ok('POST', `${shop.path}/disable`);
  for (let count = 0; count < 3; count++) events.push(await shop.publish());
  await shop.deliveries(3, is('dead'));
  shop.hook.answerWith(204).received.length = 0;
  return { ...shop, events, ids: events.map(({ id }) => id) };
}

/** Leaves the next request unanswered, and gives the way to answer it. */
function holdNextRequest(hook) {
  return new Promise((resolve) =>
    hook.answerWith((_, response) => resolve((status) => response.writeHead(status).end()), 204),
  );
}

describe('enabling', () => {
  it('counts first, and replays the waiting retries with the dead letters', async () => {
    const shop = await disabledCustomer();
    await shop.open('dead-letters', async (page) => {
      await button(page, 'Replay everything since…').click();
      await sees(page, '5 events to send');
      await page.getByLabel('Since', { exact: true }).fill('2999-01-01T00:00');
      await sees(page, '0 events to send');
      await page.getByLabel('Since', { exact: true }).fill('2020-01-01T00:00');
      await button(page, 'Enable and replay').click();
      await sees(page, '5 of 5 delivered');
    });
    expect(idsOf(shop.hook.received)).toEqual(shop.ids.sort());
    expect(await api.list('/v1/replays', { endpoint_id: shop.endpoint.id })).toMatchObject([
      { include: 'failed', since: expect.stringMatching(/^20(19|20)-/) },
    ]);
  });

  it('can be done alone', async () => {
    const shop = await disabledCustomer();
    await shop.open('endpoints', async (page) => {
      await button(page, 'Enable').click();
      await page.getByRole('row').getByText('Enabled').waitFor();
    });
    expect(await api.list('/v1/replays', { endpoint_id: shop.endpoint.id })).toEqual([]);
    await shop.deliveries(3, is('dead'));
  });

  it.concurrent('replays only since the time that is given, and nothing that was cancelled', async () => {
    const shop = await disabledCustomer();
    const since = shop.events[1].accepted_at;
    shop.hook.answerWith(500);
    await api.ok('POST', `${shop.path}/enable`);
    const { id } = await shop.publish();
    const [waiting] = await shop.deliveries(1, (each) => each.event_id === id && is('retry')(each));
    await api.ok('POST', `/v1/deliveries/${waiting.id}/cancel`);
    shop.hook.answerWith(204).received.length = 0;

    expect((await api.post(`${shop.path}/enable`, { since })).body.errors).toMatchObject([{ path: 'since' }]);
    const { replay_id } = await api.ok('POST', `${shop.path}/enable`, { replay: true, since });
    expect(await finished(replay_id)).toMatchObject({ total: 4, succeeded: 4 });
    expect(idsOf(shop.hook.received)).toEqual(shop.ids.slice(1).sort());
  });

  it.concurrent('goes back for a request that was in flight and then fails, but not for a later one', async () => {
    const shop = await stage.customer({ timeout: '60s' });
    const held = holdNextRequest(shop.hook);
    const early = await shop.publish();
    const answer = await held;
    await api.ok('POST', `${shop.path}/disable`);
    const { replay_id } = await api.ok('POST', `${shop.path}/enable`, { replay: true });
    shop.hook.answerWith(500, 204);
    const late = await shop.publish();
    await shop.deliveries(1, is('retry'));
    await finished(replay_id);

    answer(500);
    await shop.deliveries(1, is('succeeded'));
    expect(await finished(replay_id)).toMatchObject({ total: 1 });
    expect(idsOf(shop.hook.received)).toEqual([early.id, early.id, late.id].sort());
  });
});

it('shows a delivery that was cancelled in flight and then taken as succeeded, and does not send it again', async () => {
  const shop = await stage.customer({ timeout: '60s' });
  const held = holdNextRequest(shop.hook);
  await shop.publish();
  const [answer, [{ id }]] = await Promise.all([held, shop.deliveries(1)]);
  await shop.open(`deliveries/${id}`, async (page) => {
    await button(page, 'Cancel').click();
    await button(page, 'Cancel delivery').click();
    await sees(page.getByRole('status'), 'Cancelled');
    answer(200);
    await sees(page.getByRole('status'), 'Succeeded');
  });
  const wanted = { endpoint_id: shop.endpoint.id, include: 'undelivered', dry_run: true };
  expect(await api.ok('POST', '/v1/replays', wanted)).toMatchObject({ total: 0 });
  expect(await api.list('/v1/deliveries', { endpoint_id: shop.endpoint.id, status: 'succeeded' })).toHaveLength(1);
});

it('marks every test, and sends a raw endpoint no example unless it is asked for', async () => {
  await api.ok('PUT', '/v1/event-types/invoice.paid', { example: { paid: 1200 } });
  const shop = await stage.customer({ payload: 'raw' });
  await shop.open(`endpoints/${shop.endpoint.id}`, async (page) => {
    await button(page, 'Send a test').click();
    await button(page, 'Send').click();
    await sees(page, 'HTTP 204');
    await page.getByLabel('Event type').fill('invoice.paid');
    await button(page, 'Send again').click();
    await shop.hook.requests(2);
  });
  await shop.publish();
  expect((await shop.hook.requests(3)).map(({ headers, body }) => [headers['surehook-test'], String(body)])).toEqual([
    ['true', '{"message":"This is a test event."}'],
    ['true', '{"paid":1200}'],
    [undefined, '{"amount":1200}'],
  ]);
  expect((await api.patch(shop.path, { headers: { 'Surehook-Test': 'true' } })).status).toBe(400);
});
