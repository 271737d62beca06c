import { Child, PACKAGE_ROOT } from '#surehook/local';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';

const EXAMPLES = join(PACKAGE_ROOT, 'docs/examples/receivers');
let surehook, spy, folder;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'surehook-receivers-'));
  // Built first: `go run` would leave its program behind when it is stopped.
  const go = new Child('go', ['build', '-o', join(folder, 'receiver'), join(EXAMPLES, 'receiver.go')]);
  [surehook, spy] = await Promise.all([startSurehook(), startReceiver(), go.succeeded()]);
}, 600_000);

afterAll(async () => {
  await Promise.all([surehook.stop(), spy.close()]);
  rmSync(folder, { recursive: true });
});

it.each([
  ['Python', 'python3', [join(EXAMPLES, 'receiver.py')]],
  ['Go', './receiver', []],
  ['Java', 'java', [join(EXAMPLES, 'Receiver.java')]],
])('the %s receiver verifies real deliveries, and nothing else', async (_, command, args) => {
  const [tenant_id, hook, { api }] = [uniqueName(), spy.at(), surehook];
  const endpoint = await api.createEndpoint({ tenant_id, url: hook.url });
  // The receiver knows the newer secret alone, whose signature is the second in the header.
  const { secret } = await api.ok('POST', `/v1/endpoints/${endpoint.id}/rotate-secret`, {});
  await api.publish({ tenant_id, id: 'caught' });
  const caught = await hook.requestFor('caught');

  const child = new Child(command, args, { cwd: folder, env: { ...process.env, WEBHOOK_SECRET: secret, PORT: '0' } });
  try {
    const url = `http://127.0.0.1:${(await child.printed(/listening on port (\d+)/))[1]}/webhooks`;
    await api.ok('PATCH', `/v1/endpoints/${endpoint.id}`, { url });
    await api.publish({ tenant_id, id: 'accents', data: 'é 漢 😀 \u2028 \0' });
    await api.publish({ tenant_id, id: 'largest', data: 'x'.repeat(1024 * 1024 - 2) });
    await Promise.all([child.printed(/stored accents/), child.printed(/stored largest/)]);
    const succeeded = () => api.list('/v1/deliveries', { endpoint_id: endpoint.id, status: 'succeeded' });
    await eventually(async () => (await succeeded()).length === 3);
    await api.ok(
      'POST',
      `/v1/deliveries/${(await succeeded()).find(({ event_id }) => event_id === 'accents').id}/replay`,
    );
    await child.printed(/duplicate accents/);

    const post = async (headers, body = caught.body) =>
      (await fetch(url, { method: 'POST', headers: { ...caught.headers, ...headers }, body })).status;
    const old = new Date(Date.now() - 400_000);
    const stale = {
      'webhook-timestamp': String(Math.floor(old / 1000)),
      'webhook-signature': new Webhook(secret).sign('caught', old, caught.body),
    };
    expect(await post({}, caught.body.toString().replace('1200', '9200'))).toBe(401);
    for (const headers of [
      stale,
      { 'webhook-id': 'other' },
      { 'webhook-timestamp': 'soon' },
      { 'webhook-signature': 'v1,é' },
    ]) {
      expect(await post(headers)).toBe(401);
    }
    expect(child.output).not.toMatch(/stored (caught|other)/);
    expect(await post({})).toBe(204);
  } finally {
    await child.stop();
  }
});
