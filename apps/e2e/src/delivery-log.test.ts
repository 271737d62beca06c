import { eventually, Install, Receiver, startReceiver, startSurehook, uniqueName } from '#surehook/testing';

let surehook: Install;
let receiver: Receiver;

beforeAll(async () => {
  receiver = await startReceiver();
  surehook = await startSurehook({ env: { SUREHOOK_RETRY_SCHEDULE: '100ms,1h', SUREHOOK_CLIENT_ERROR_ATTEMPTS: '1' } });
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
