import { KafkaClient } from '#surehook/kafka';
import { createInstall, eventually, startReceiver } from '#surehook/testing';
import { Webhook } from 'standardwebhooks';
import { AGELESS, readFixture } from '../../../../tools/release/fixture';
import { RELEASES } from '../../../../tools/release/releases';

/** Puts Postgres and Kafka back as the release left them, and runs today's migrations. */
async function load(install, { dump, records }) {
  const client = await install.database.pool.connect();
  await client.query(dump).finally(() => client.release(true));
  // An upgrade keeps its slot, which a dump cannot hold. Without one, this would test the repair after a lost slot.
  const slot = "(SELECT 'surehook_' || oid FROM pg_database WHERE datname = current_database())";
  await install.sql(`SELECT pg_create_logical_replication_slot(${slot}, 'pgoutput')`);
  await install.sql(`UPDATE surehook_relay.sources SET slot = ${slot} WHERE name = 'event store'`);
  await install.spawn('migrate').succeeded();

  const kafka = new KafkaClient({ brokers: install.brokers.split(',') });
  const outgoing = records.map(({ topic, partition, ...content }) => ({
    ...content,
    topic: `${install.prefix}.${topic}`,
    shard: partition,
  }));
  await kafka
    .producer()
    .send(outgoing)
    .finally(() => kafka.close());
}

// One install goes through an upgrade: each test starts where the last one ended.
describe.each(RELEASES)('what release %s stored', (release) => {
  let fixture, install, receiver, api;

  beforeAll(async () => {
    receiver = await startReceiver();
    fixture = readFixture(release, receiver.url);
    for (const path of Object.keys(fixture.endpoints)) receiver.at(path);
    install = await createInstall({ env: { ...fixture.env, ...AGELESS } });
    api = install.api;
    await load(install, fixture);
    // Recovery starts later: its repair would hide a record that is no longer understood, by sending it afresh.
    await install.start(['control ingest relay delivery scheduler history']);
  });

  afterAll(() => Promise.all([install?.stop(), receiver.close()]));

  const deliveriesTo = (path) => api.list('/v1/deliveries', { endpoint_id: fixture.endpoints[path].id });

  /** These events arrive and no others, with the stored bytes, signed by each of the endpoint's secrets. */
  async function expectDelivered(path, ids = fixture.owed[path]) {
    const hook = receiver.at(path);
    for (const id of ids) {
      const { body, headers } = await hook.requestFor(id);
      if (id in fixture.bodies) expect(String(body)).toBe(fixture.bodies[id]);
      for (const secret of fixture.endpoints[path].secrets)
        expect(new Webhook(secret).verify(body, headers).id).toBe(id);
    }
    await eventually(async () => {
      const logged = (await deliveriesTo(path)).filter(({ event_id }) => ids.includes(event_id));
      expect(logged.map(({ status }) => status)).toEqual(ids.map(() => 'succeeded'));
    });
    expect(new Set(hook.received.map(({ headers }) => headers['webhook-id']))).toEqual(new Set(ids));
  }

  it('holds every state of a delivery, and unread records before every stage', () => {
    const lists = Object.entries(fixture.answers).filter(([path]) => path.startsWith('/v1/deliveries?'));
    const states = lists.flatMap(([, { data }]) => data).map(({ status, reason }) => reason ?? status);
    expect(new Set(states)).toEqual(
      new Set(['pending', 'succeeded', 'cancelled', 'exhausted', 'client_error', 'expired', 'endpoint_disabled']),
    );
    const topics = fixture.records.map(({ topic }) => topic.split('.')[0]);
    expect(new Set(topics)).toEqual(new Set(['events', 'deliveries', 'facts', 'retry']));
  });

  it('delivers the retries that waited in the tiers, each as its second attempt', async () => {
    await expectDelivered('/retried');
    for (const { id } of await deliveriesTo('/retried')) {
      const attempts = await api.list(`/v1/deliveries/${id}/attempts`);
      expect(new Set(attempts.map(({ run, number, status_code }) => `${run}.${number} ${status_code}`))).toEqual(
        new Set(['1.1 500', '1.2 204']),
      );
    }
  });

  it('delivers the unread jobs and events, and logs the unread facts', async () => {
    await expectDelivered('/late');
    const deliveries = await deliveriesTo('/late');
    expect(deliveries.map(({ status }) => status)).toEqual(Array(4).fill('succeeded'));
  });

  it('gives a reader the events after its saved cursor', async () => {
    const events = await api.list('/v1/events', { tenant_id: 'globex', cursor: fixture.reader.cursor });
    expect(events.map(({ id }) => id)).toEqual(fixture.reader.unread);
  });

  it('finishes the replay that was running', async () => {
    // Two of its eight runs had succeeded, and those that it had started since were parked.
    const pending = { endpoint_id: fixture.endpoints['/replayed'].id, status: 'pending' };
    await eventually(async () => expect(await api.list('/v1/deliveries', pending)).toEqual([]));
    await install.add('recovery');
    await expectDelivered('/replayed');
    await eventually(async () => {
      const replay = await api.ok('GET', `/v1/replays/${fixture.replay}`);
      expect(replay).toMatchObject({ status: 'done', total: 8, succeeded: 8, failed: 0 });
    });
  });

  it('is listed as the release listed it, and from the cursors that it gave', async () => {
    for (const [path, answer] of Object.entries(fixture.answers)) {
      // A cursor is opaque: old ones must work, but new ones may be spelled otherwise.
      const expected = answer.next_cursor ? { ...answer, next_cursor: expect.any(String) } : answer;
      expect({ [path]: await api.ok('GET', path) }).toMatchObject({ [path]: expected });
    }
  });

  it('sends the backlog once its endpoint is enabled, signed by both secrets of the rotation', async () => {
    const { id, secrets } = fixture.endpoints['/paused'];
    expect([secrets.length, receiver.at('/paused').received]).toEqual([2, []]);
    await api.as(fixture.keys.tenant).ok('POST', `/v1/endpoints/${id}/enable`, {});
    await expectDelivered('/paused');
  });

  it('replays a dead letter, with the headers that were sealed', async () => {
    const [dead] = await deliveriesTo('/exhausted');
    await api.ok('POST', `/v1/deliveries/${dead.id}/replay`, {});
    await expectDelivered('/exhausted', [dead.event_id]);
    expect(receiver.at('/exhausted').received[0].headers['x-token']).toBe('token of exhausted');
  });

  it('keeps the keys and their roles, the known ids, and the count of the feed', async () => {
    const [publisher, reader] = [api.as(fixture.keys.publish), api.as(fixture.keys.read)];
    const before = await reader.list('/v1/events');
    expect((await reader.post('/v1/events', { type: 'healthy', data: {} })).status).toBe(403);
    const reuse = await publisher.post('/v1/events', {
      tenant_id: 'acme',
      id: before[0].id,
      type: 'healthy',
      data: {},
    });
    expect(reuse.body.code).toBe('id_conflict');
    await publisher.publish({ tenant_id: 'acme', id: 'after-the-upgrade', type: 'healthy' });

    await expectDelivered('/healthy', ['after-the-upgrade']);
    expect((await reader.list('/v1/events')).slice(before.length)).toMatchObject([{ sequence: before.length + 1 }]);
  });

  it('ends with nothing pending, missing or repaired', async () => {
    await eventually(async () => expect(await api.ok('GET', '/v1/audit')).toMatchObject({ pending: 0, missing: 0 }));
    const metrics = await (await fetch(`${install.service('recovery').url}/metrics`)).text();
    expect(/^surehook_repaired_deliveries_total (\d+)/m.exec(metrics)[1]).toBe('0');
    for (const path of ['/refusing', '/gone']) expect(receiver.at(path).received).toEqual([]);
  });
});
