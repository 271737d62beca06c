import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { Svix, Webhook } from 'svix';

let source, target, receiver;

beforeAll(async () => {
  const env = { SUREHOOK_SVIX_API: 'true', SUREHOOK_RETRY_SCHEDULE: '8h' };
  [source, target, receiver] = await Promise.all([startSurehook({ env }), startSurehook({ env }), startReceiver()]);
});
afterAll(() => Promise.all([source?.stop(), target?.stop(), receiver?.close()]));

const clientOf = ({ url, adminKey }) => new Svix(adminKey, { serverUrl: url });
const undated = (item) => ({ ...item, createdAt: undefined, updatedAt: undefined });

/** All that Svix's client can read of the settings. */
async function settingsIn(svix) {
  const types = await svix.eventType.list({ withContent: true, includeArchived: true });
  const settings = types.data.map(undated);
  for (const app of (await svix.application.list()).data) {
    settings.push(undated(app));
    for (const endpoint of (await svix.endpoint.list(app.id)).data) {
      const [secret, headers] = [
        await svix.endpoint.getSecret(app.id, endpoint.id),
        await svix.endpoint.getHeaders(app.id, endpoint.id),
      ];
      settings.push({ ...undated(endpoint), ...secret, ...headers });
    }
  }
  return settings;
}

it("shows Svix's client the same after an import, and sends what was undelivered with the old secret", async () => {
  const [old, fresh] = [clientOf(source), clientOf(target)];
  const [down, up] = [receiver.at().answerWith(500, 204), receiver.at()];
  await old.eventType.create({ name: 'invoice.paid', description: 'Paid', schemas: { 1: { type: 'object' }, 2: {} } });
  await old.eventType.create({ name: 'invoice.lost', description: 'Gone', archived: true });
  await old.application.create({ name: 'Without a uid' });
  const app = await old.application.create({ name: 'Acme', uid: 'acme', metadata: { plan: 'pro' } });
  const behind = await old.endpoint.create('acme', { url: down.url, uid: 'main', rateLimit: 50, metadata: { a: 'b' } });
  await old.endpoint.updateHeaders('acme', 'main', { headers: { 'x-team': 'billing' } });
  await old.endpoint.create('acme', {
    url: up.url,
    filterTypes: ['invoice.paid'],
    channels: ['eu'],
    description: 'EU',
  });
  await old.endpoint.create('acme', { url: up.url, disabled: true, channels: ['us'] });
  const paid = { eventType: 'invoice.paid', payload: { amount: 1200 }, channels: ['eu'] };
  const message = await old.message.create('acme', { ...paid, eventId: 'inv-1' });
  await eventually(async () => (await old.messageAttempt.listByMsg('acme', message.id)).data.length === 2);

  const imported = await target.cli(
    'import',
    'svix',
    '--from',
    source.url,
    '--token',
    source.adminKey,
    '--undelivered',
    '--json',
  );
  expect(JSON.parse(imported.stdout)).toMatchObject({
    endpoints: { created: 3 },
    messages: { created: 1 },
    problems: [],
  });
  expect(await settingsIn(fresh)).toEqual(await settingsIn(old));
  // Lists go by the time of acceptance, so that is a message's timestamp. Svix's own is the event's `created`.
  const [before, after] = [await old.message.get(app.id, 'inv-1'), await fresh.message.get(app.id, 'inv-1')];
  expect(after).toEqual({ ...before, timestamp: expect.any(Date) });
  expect((await target.api.ok('GET', `/v1/events/${message.id}`)).created).toBe(before.timestamp.toISOString());

  const [failed, { body, headers }] = await down.requests(2);
  const { key } = await old.endpoint.getSecret(app.id, behind.id);
  expect(new Webhook(key).verify(body, headers)).toEqual(paid.payload);
  expect([body, headers['svix-id'], headers['x-team']]).toEqual([failed.body, message.id, 'billing']);
  expect(await target.api.list('/v1/deliveries')).toMatchObject([{ endpoint_id: behind.id }]);
});
