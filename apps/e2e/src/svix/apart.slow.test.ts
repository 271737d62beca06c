import { startReceiver, startSurehook } from '#surehook/testing';
import { listed, request, SVIX_ENV, svixOf, withEndpoint } from './harness';

let surehook, receiver;

beforeAll(async () => {
  const services = ['control', 'ingest', 'history', 'recovery relay delivery scheduler'];
  [surehook, receiver] = await Promise.all([
    startSurehook({ env: SVIX_ENV, services, gateway: 'nginx' }),
    startReceiver(),
  ]);
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));

it('answers behind nginx with the services apart, and takes messages while control is down', async () => {
  const [svix, hook, message] = [svixOf(surehook), receiver.at(), { eventType: 'paid', payload: { n: 1 } }];
  const { app } = await withEndpoint(svix, hook);
  const { id } = await svix.message.create(app, message);
  await listed(1, () => svix.messageAttempt.listByMsg(app, id));
  await svix.messageAttempt.resend(app, id, 'main');
  expect((await hook.requests(2)).map(({ headers }) => headers['svix-id'])).toEqual([id, id]);

  await request(surehook, `PATCH /app/${app}`, { name: 'New' }, { 'x-forwarded-for': 'client.test' });
  const [entry] = await surehook.api.list('/v1/activity', { tenant_id: app, action: 'tenant.updated' });
  expect(entry.forwarded_for).toMatch(/^client\.test, /);

  await surehook.service('control').kill();
  expect(await request(surehook, `GET /app/${app}`)).toMatchObject({ status: 503, body: { code: 'unavailable' } });
  await hook.requestFor((await svix.message.create(app, message)).id);
});

it('is off by default', async () => {
  const { port } = await surehook.add('ingest', { SUREHOOK_SVIX_API: undefined });
  expect((await request({ ...surehook, url: `http://127.0.0.1:${port}` }, 'GET /health')).status).toBe(404);
});

it('does not start apart without the address of the gateway', async () => {
  await expect(surehook.add('ingest', { SUREHOOK_PUBLIC_URL: undefined })).rejects.toThrow('SUREHOOK_GATEWAY_URL');
});
