import { eventually, Install, Receiver, startReceiver, startSurehook, uniqueName } from '#surehook/testing';

let surehook: Install;
let receiver: Receiver;

beforeAll(async () => {
  receiver = await startReceiver();
  surehook = await startSurehook({
    env: { SUREHOOK_RETRY_SCHEDULE: '100ms,1h', SUREHOOK_CLIENT_ERROR_ATTEMPTS: '1', SUREHOOK_REPAIR_INTERVAL: '1h' },
  });
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));

async function endpointThat(answers, tenant_id = uniqueName()) {
  const hook = receiver.at();
  hook.answerWith(...answers);
  const { id } = await surehook.api.createEndpoint({ tenant_id, url: hook.url });
  return { tenant_id, endpoint_id: id, hook };
}

const logShows = (query, expected) =>
  eventually(async () => {
    const deliveries = await surehook.api.list('/v1/deliveries', query);
    expect(deliveries).toMatchObject(expected);
    return deliveries;
  });

it("shows each attempt with the receiver's answer, and counts it in the stats", async () => {
  const { tenant_id, endpoint_id, hook } = await endpointThat([{ status: 500, body: 'oops "\\ é' }, 204]);
  const event = await surehook.api.publish({ tenant_id, subject: 'inv_1' });
  const [delivery] = await logShows({ tenant_id }, [{ status: 'succeeded', attempt_count: 2 }]);
  expect(delivery).toMatchObject({
    event_id: event.id,
    endpoint_id,
    accepted_at: event.accepted_at,
    subject: 'inv_1',
    waiting_on: null,
    next_attempt_at: null,
    last_status_code: 204,
    trace_id: hook.received[0].headers.traceparent.slice(3, 35),
  });
  expect((await surehook.api.get(`/v1/deliveries/${delivery.id}`)).body).toEqual(delivery);
  expect(await surehook.api.list(`/v1/events/${event.id}/deliveries`)).toEqual([delivery]);
  expect(await surehook.api.list(`/v1/deliveries/${delivery.id}/attempts`, { limit: '1' })).toMatchObject([
    { number: 1, status_code: 500, response_body: 'oops "\\ é', error: expect.any(String), url: hook.url },
    { number: 2, status_code: 204, error: null, trace_id: delivery.trace_id },
  ]);

  const { total, data } = (await surehook.api.get(`/v1/endpoints/${endpoint_id}/stats`)).body;
  expect(total).toMatchObject({ attempts: 2, success_rate: 0.5, latency_ms: { p95: expect.any(Number) } });
  expect(data.reduce((sum, { attempts }) => sum + attempts, 0)).toBe(2);
});

it('says when a pending delivery is tried next, and why a dead one is dead', async () => {
  const { tenant_id, endpoint_id } = await endpointThat([500]);
  await endpointThat([404], tenant_id);
  await surehook.api.publish({ tenant_id });
  await logShows({ tenant_id, status: 'dead' }, [{ reason: 'client_error', attempt_count: 1, waiting_on: null }]);
  const [{ next_attempt_at, last_attempt_at }] = await logShows({ tenant_id, status: 'pending' }, [
    { endpoint_id, waiting_on: 'retry', attempt_count: 2 },
  ]);
  const minutes = (Date.parse(next_attempt_at) - Date.parse(last_attempt_at)) / 60_000;
  expect(Math.abs(minutes - 60)).toBeLessThan(13);
});

it('shows a delivery that waits untried, and numbers its attempts across a replay', async () => {
  const { tenant_id, endpoint_id } = await endpointThat([404, 204]);
  const act = (action) => surehook.api.ok('POST', `/v1/endpoints/${endpoint_id}/${action}`);
  await act('pause');
  await surehook.api.publish({ tenant_id });
  const [{ id }] = await logShows({ endpoint_id }, [{ status: 'pending', waiting_on: 'paused', attempt_count: 0 }]);
  expect(await surehook.api.list('/v1/endpoints', { tenant_id, status: 'paused' })).toHaveLength(1);
  await act('enable');
  await logShows({ endpoint_id, reason: 'client_error' }, [{ id }]);
  await eventually(
    async () => (await surehook.api.list('/v1/endpoints', { tenant_id, health: 'failing' })).length === 1,
  );

  await act('pause');
  await surehook.api.ok('POST', `/v1/deliveries/${id}/replay`);
  expect(await surehook.api.list('/v1/deliveries', { endpoint_id, status: 'pending' })).toMatchObject([
    { id, reason: null },
  ]);
  expect(await surehook.api.list('/v1/deliveries', { endpoint_id, status: 'dead' })).toEqual([]);
  await act('enable');
  await logShows({ endpoint_id }, [{ status: 'succeeded' }]);
  expect(await surehook.api.list(`/v1/deliveries/${id}/attempts`)).toMatchObject([
    { number: 1, run: 1 },
    { number: 2, run: 2 },
  ]);
});

it('accounts for every delivery, in the API and on the command line', async () => {
  const statuses = (await surehook.api.list('/v1/deliveries')).map(({ status }) => status);
  const count = (status) => statuses.filter((each) => each === status).length;
  const expected = {
    owed: statuses.length,
    succeeded: count('succeeded'),
    dead: count('dead'),
    pending: count('pending'),
    missing: 0,
  };
  expect((await surehook.api.get('/v1/audit')).body).toMatchObject(expected);
  const { code, stdout } = await surehook.cli('audit', '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([0, expected]);
});

it('erases a tenant at once from the API and soon from every table, and routes nothing old to its successor', async () => {
  const { tenant_id, endpoint_id } = await endpointThat([404]);
  const { key } = await surehook.api.ok('POST', '/v1/keys', { role: 'read', tenant_id });
  const { token } = await surehook.api.ok('POST', `/v1/tenants/${tenant_id}/portal-links`);
  const event = await surehook.api.publish({ tenant_id });
  const [delivery] = await logShows({ tenant_id }, [{ status: 'dead' }]);
  const { next_cursor: cursor } = (await surehook.api.get('/v1/events', { tenant_id })).body;
  const [{ endpoint, stream }] = await surehook.sql('SELECT * FROM surehook.endpoints WHERE id = $1', [endpoint_id]);

  await surehook.api.ok('DELETE', `/v1/tenants/${tenant_id}`);
  for (const path of [
    `tenants/${tenant_id}`,
    `endpoints/${endpoint_id}`,
    `events/${event.id}`,
    `deliveries/${delivery.id}`,
  ]) {
    expect([path, (await surehook.api.get(`/v1/${path}`)).status]).toEqual([path, 404]);
  }
  for (const ended of [key, token]) expect((await surehook.api.as(ended).get('/v1/events')).status).toBe(401);
  expect(await surehook.api.publish({ tenant_id, id: event.id })).toMatchObject({
    sequence: 1,
    duplicate: false,
    endpoint_count: 0,
  });
  expect((await surehook.api.get('/v1/events', { tenant_id, cursor })).status).toBe(410);

  const tables = await surehook.sql(`
    SELECT table_schema || '.' || table_name AS name, column_name FROM information_schema.columns
    WHERE table_schema LIKE 'surehook\\_%' AND column_name IN ('endpoint', 'stream')`);
  const expectNoRows = async () => {
    for (const { name, column_name } of tables) {
      const rows = await surehook.sql(`SELECT FROM ${name} WHERE ${column_name} = $1`, [
        { endpoint, stream }[column_name],
      ]);
      expect([name, rows]).toEqual([name, []]);
    }
  };
  await eventually(expectNoRows);
  expect(await surehook.cli('rebuild')).toMatchObject({ code: 0 });
  await expectNoRows();
});

it('gives the same answers once its read models are emptied and rebuilt', async () => {
  const { tenant_id } = await endpointThat([500, 204]);
  await endpointThat([404], tenant_id);
  await surehook.api.publish({ tenant_id });
  await logShows({ tenant_id }, [{ status: 'dead' }, { status: 'succeeded' }]);
  await eventually(
    async () => (await surehook.api.list('/v1/endpoints', { tenant_id, health: 'failing' })).length === 1,
  );

  const window = { until: new Date().toISOString() };
  async function answers() {
    const [deliveries, endpoints, dead] = await Promise.all(
      ['deliveries', 'endpoints', 'dead-letters'].map((list) => surehook.api.list(`/v1/${list}`)),
    );
    const attempts = await Promise.all(deliveries.map(({ id }) => surehook.api.list(`/v1/deliveries/${id}/attempts`)));
    const stats = await Promise.all(
      endpoints.map(async ({ id }) => (await surehook.api.get(`/v1/endpoints/${id}/stats`, window)).body),
    );
    return { deliveries, endpoints, dead, attempts, stats };
  }
  const before = await answers();

  // Half of the stats stay, to show that rebuilding neither loses a count nor doubles one.
  await surehook.sql(`
    TRUNCATE surehook_history.deliveries, surehook_history.attempts, surehook_history.listed_feeds;
    DELETE FROM surehook_history.stats WHERE endpoint % 2 = 0;
    UPDATE surehook_recovery.endpoint_states SET failure_streak = 0, failing_since = NULL, last_error = NULL,
      last_status_code = NULL, succeeded_at = NULL, folded_at = NULL, folded_keys = '{}'`);
  expect(await answers()).not.toEqual(before);
  expect(await surehook.cli('rebuild')).toMatchObject({ code: 0 });
  expect(await answers()).toEqual(before);
});
