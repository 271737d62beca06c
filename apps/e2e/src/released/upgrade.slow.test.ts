import { ApiClient, createInstall, eventually, SERVICES, spawnCli, startReceiver } from '#surehook/testing';
import { freePort } from '#surehook/local';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { buildRelease } from '../../../../tools/release/build-release';
import { RELEASES } from '../../../../tools/release/releases';

const stops = [];
afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

/** Publishes one event after another, each with an id of its own, which it sends again until it is accepted. */
function startTraffic(api, hook) {
  const accepted = [];
  let running = true;
  const publishing = (async () => {
    while (running) {
      const id = `event-${accepted.length + 1}`;
      await eventually(() => api.publish({ tenant_id: 'acme', id }));
      accepted.push(id);
      // Keeps pace with the pipeline, but goes on while a stage of it restarts.
      await hook.requestFor(id, 200).catch(() => undefined);
    }
  })();
  return { accepted, stop: () => ((running = false), publishing) };
}

/** A worker of 0.1.0 cannot reach a broker, and must neither send anything nor end. */
async function expectBrokerUnreached(install, port) {
  const { api } = install;
  const control = await install.add('control');
  const direct = new ApiClient(control.url, install.adminKey);
  const queue = {
    tenant_id: 'queued',
    destination: 'kafka',
    url: `kafka://127.0.0.1:${port}/events`,
    timeout: '1ms',
  };
  await direct.createEndpoint(queue);
  await control.kill();
  await api.publish({ tenant_id: 'queued' });
  await eventually(async () => {
    const [delivery] = await api.list('/v1/deliveries', { tenant_id: 'queued' });
    expect(delivery).toMatchObject({ status: 'dead', last_error: expect.stringMatching(/^Not sent: no key/) });
  });
  await api.ok('DELETE', '/v1/tenants/queued');
}

it.each(RELEASES)(
  'keeps publishing, retrying and replaying through the migration and a rolling restart of %s',
  async (release) => {
    const previous = await buildRelease(release);
    const env = { SUREHOOK_RETRY_SCHEDULE: Array(5).fill('600ms').join() };
    const [install, receiver] = await Promise.all([createInstall({ env }), startReceiver()]);
    stops.push(
      () => install.stop(),
      () => receiver.close(),
    );
    const { api } = install;
    install.checkout = previous;
    install.api.isStrict = false;
    await install.start(SERVICES);

    // Each event fails once, so that its job, its fact and its retry all pass between the two versions.
    const [seen, taken] = [new Set(), []];
    const hook = receiver.at().answerWith(({ headers: { 'webhook-id': id } }, response) => {
      if (seen.has(id)) taken.push(id);
      response.writeHead(seen.has(id) ? 204 : 500).end();
      seen.add(id);
    });
    const endpoint = await api.createEndpoint({ tenant_id: 'acme', url: hook.url });
    const rotated = await api.ok('POST', `/v1/endpoints/${endpoint.id}/rotate-secret`, {});
    const traffic = startTraffic(api, hook);
    stops.unshift(traffic.stop);

    async function expectWorking() {
      const id = `event-${traffic.accepted.length + 2}`;
      await hook.until(() => taken.includes(id));
      const delivery = await eventually(async () => {
        const [found] = await api.list('/v1/deliveries', { tenant_id: 'acme', event_id: id });
        expect(found.status).toBe('succeeded');
        return found;
      });
      const arrivals = () => taken.filter((each) => each === id).length;
      const before = arrivals();
      await api.ok('POST', `/v1/deliveries/${delivery.id}/replay`, {});
      await hook.until(() => arrivals() > before);
    }

    await expectWorking();
    install.checkout = undefined;
    await install.spawn('migrate').succeeded();
    await expectWorking();

    // The previous release must also start on the migrated schema: it may crash, or be rolled back to.
    await spawnCli(['migrate'], install.env, { checkout: previous }).succeeded();
    await install.service('delivery').restart('terminate');
    await expectWorking();

    if (release === RELEASES[0]) await expectBrokerUnreached(install, receiver.port);

    // In this order each topic is written by today's code for the previous release, or the other way round, or both.
    for (const name of ['relay', 'history', 'delivery', 'ingest', 'recovery', 'control', 'scheduler']) {
      const old = install.service(name);
      await install.add(name);
      await expectWorking();
      expect(await old.terminate()).toBe(0);
      await expectWorking();
    }
    expect(install.processes.filter(({ running, checkout }) => running && checkout)).toEqual([]);

    await traffic.stop();
    await hook.until(() => new Set(taken).size === traffic.accepted.length);
    for (const { body, headers } of hook.received) {
      for (const { secret } of [endpoint, rotated]) new Webhook(secret).verify(body, headers);
    }
    expect((await api.list('/v1/events', { tenant_id: 'acme' })).map(({ id }) => id)).toEqual(traffic.accepted);
    await eventually(async () => {
      const owed = traffic.accepted.length;
      expect(await api.ok('GET', '/v1/audit')).toMatchObject({ owed, succeeded: owed, missing: 0 });
    });
  },
  900_000,
);

it.each(RELEASES)(
  'runs `surehook dev` on a data directory that %s made',
  async (release) => {
    const previous = await buildRelease(release);
    const [cwd, port] = [mkdtempSync(join(tmpdir(), 'surehook-upgrade-')), await freePort()];
    const keys = [];
    let dev;
    stops.push(async () => {
      await dev?.stop();
      rmSync(cwd, { recursive: true });
    });

    for (const checkout of [previous, undefined]) {
      await dev?.stop('SIGINT');
      dev = spawnCli(['dev', '--port', String(port)], {}, { cwd, checkout });
      await dev.printed(/^curl .*\n/m);
      expect(dev.output).toContain('signature verified');
      keys.push(/Admin key +(\S+)/.exec(dev.output)[1]);
    }

    const events = await new ApiClient(`http://127.0.0.1:${port}`, keys[0]).list('/v1/events', { tenant_id: 'sample' });
    expect([events.map(({ sequence }) => sequence), keys[1]]).toEqual([[1, 2], keys[0]]);
  },
  600_000,
);
