import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';

let surehook, api, receiver;
beforeAll(async () => {
  [surehook, receiver] = await Promise.all([startSurehook(), startReceiver()]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));

const post = (key, path, body) => api.post(path, body, { 'Idempotency-Key': key });
const count = async (rows) => Number((await surehook.sql(`SELECT count(*) FROM ${rows}`))[0].count);

async function customer() {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  const endpoint = await api.createEndpoint({ tenant_id, url: hook.url });
  return { tenant_id, hook, endpoint, path: `/v1/endpoints/${endpoint.id}` };
}

/** What a crash leaves that comes after the effect, and before the answer is kept. */
async function loseAnswers() {
  for (const service of ['control', 'ingest', 'recovery']) {
    await surehook.sql(`UPDATE surehook_${service}.keyed_requests SET answer = NULL, claimed_until = now()`);
  }
}

it('does each action once, whether its repeats race, come later or follow a crash', async () => {
  const { tenant_id, hook, endpoint, path } = await customer();
  await hook.requestFor((await api.publish({ tenant_id })).id);
  const [delivery] = await api.list('/v1/deliveries', { tenant_id });
  for (const [status, route, body] of [
    [200, `${path}/rotate-secret`],
    [202, `/v1/deliveries/${delivery.id}/replay`],
    [202, '/v1/replays', { endpoint_id: endpoint.id, include: 'dead' }],
    [200, '/v1/replays', { endpoint_id: endpoint.id, include: 'dead', dry_run: true }],
    [200, `${path}/enable`, { replay: true }],
    [202, `${path}/test`],
    [201, '/v1/keys', { role: 'read', tenant_id }],
    [201, `/v1/tenants/${tenant_id}/portal-links`],
  ]) {
    const send = () => post(`key ${status}`, route, body);
    const answers = [...(await Promise.all([send(), send(), send()])), await send()];
    expect(answers.map((answer) => [route, answer.status, answer.text])).toEqual(
      answers.map(() => [route, status, answers[0].text]),
    );
    expect(answers.filter(({ headers }) => headers['idempotent-replayed'])).toHaveLength(3);
    const replays = await count('surehook_recovery.replays');
    await loseAnswers();
    expect([route, (await send()).status]).toEqual([route, status]);
    expect(await count('surehook_recovery.replays')).toBe(replays);
  }
  expect((await api.ok('GET', `${path}/secret`)).previous_secret).toBe(endpoint.secret);
  expect(await count('surehook_recovery.replay_items')).toBe(1);
  expect(await api.list('/v1/keys', { tenant_id })).toHaveLength(1);
  expect((await api.ok('GET', `/v1/tenants/${tenant_id}`)).last_sequence).toBe(2);
});

it('takes a key on every POST, and has a table for it in the service of each', async () => {
  const { paths } = await api.ok('GET', '/openapi.json');
  for (const [path, { post: operation }] of Object.entries(paths).filter(([, methods]) => methods.post)) {
    expect(operation.parameters).toContainEqual(expect.objectContaining({ name: 'Idempotency-Key' }));
    const { status } = await post('any', path.replace(/\{\w+\}/g, 'none'), { unknown: true });
    expect([400, 404]).toContain(status);
  }
});

it('refuses a key for another body, but not after a refusal, nor for another tenant or path', async () => {
  const [one, other] = [await customer(), await customer()];
  const rotate = ({ path }, overlap) => post('shared', `${path}/rotate-secret`, { overlap });
  expect((await rotate(one, 'soon')).status).toBe(400);
  const { body: rotated } = await rotate(one, '1h');
  expect((await rotate(one, '2h')).body.code).toBe('idempotency_conflict');
  expect((await rotate(other, '1h')).body.previous_secret).toBe(other.endpoint.secret);

  const { token } = await api.ok('POST', `/v1/tenants/${other.tenant_id}/portal-links`);
  const headers = { 'Idempotency-Key': 'shared' };
  expect((await api.as(token).post(`${one.path}/rotate-secret`, { overlap: '1h' }, headers)).status).toBe(404);
  expect(JSON.stringify(await surehook.sql('TABLE surehook_control.keyed_requests'))).not.toContain(rotated.secret);
});

it('says in the terminal which secret a second rotation has stopped', async () => {
  const { endpoint } = await customer();
  const rotate = async () => (await surehook.cli('endpoints', 'rotate-secret', endpoint.id)).stderr;
  expect(await rotate()).not.toContain('has stopped');
  expect(await rotate()).toContain(`The secret ending in ${endpoint.secret.slice(-6)}`);
});

it('stores a batch of events that have no ids once', async () => {
  const event = { tenant_id: uniqueName(), type: 'invoice.paid', data: 1 };
  const publish = async (key) => (await post(key, '/v1/events/batch', { events: [event, event] })).body.data;
  const receipts = [await publish('a'), await publish('a'), await publish('b')].flat();
  expect(receipts.map(({ sequence }) => sequence)).toEqual([1, 2, 1, 2, 3, 4]);
});

it("dismisses the dead letters of a deleted endpoint, and no other's", async () => {
  const { tenant_id, hook, endpoint, path } = await customer();
  const kept = await api.createEndpoint({ tenant_id, url: hook.url });
  for (const { id } of [endpoint, kept]) await api.ok('POST', `/v1/endpoints/${id}/disable`);
  await api.publish({ tenant_id });
  await eventually(async () => (await api.list('/v1/dead-letters', { tenant_id })).length === 2);

  const dismissal = `/v1/dead-letters?endpoint_id=${endpoint.id}`;
  expect((await api.delete(dismissal)).body.code).toBe('endpoint_not_deleted');
  await api.ok('DELETE', path);
  const stranger = await api.ok('POST', `/v1/tenants/${uniqueName()}/portal-links`);
  expect((await api.as(stranger.token).delete(dismissal)).status).toBe(404);
  expect((await surehook.cli('endpoints', 'dismiss', endpoint.id)).stdout).toContain('dismissed');
  expect(await api.list('/v1/dead-letters', { tenant_id })).toMatchObject([{ endpoint_id: kept.id }]);
  expect(await api.list('/v1/deliveries', { tenant_id, status: 'dead' })).toHaveLength(2);
});

it.each(['.', '..'])('makes no tenant with the id %s', async (tenant_id) => {
  for (const [path, body] of [
    ['/v1/events', { type: 'invoice.paid', data: 1 }],
    ['/v1/endpoints', { url: receiver.url }],
    ['/v1/keys', { role: 'read' }],
  ]) {
    expect((await api.post(path, { tenant_id, ...body })).body.detail).toMatch(/^tenant_id: cannot be \. or \.\./);
  }
});
