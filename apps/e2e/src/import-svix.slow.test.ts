import { eventually, runCli, spawnCli, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { application, endpoint, FAILED, message, newKey, SENDING, startSvixStub, SUCCESS } from './svix-stub';

let surehook, receiver, api;
const stubs = [];

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([startSurehook(), startReceiver()]);
  api = surehook.api;
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close(), ...stubs.map((stub) => stub.close())]));

const stubOf = async (content) => stubs[stubs.push(await startSvixStub(content)) - 1];
const argsFor = ({ url, token }, ...flags) => [
  'import',
  'svix',
  '--from',
  url,
  '--token',
  token,
  '--url',
  surehook.url,
  '--key',
  surehook.adminKey,
  ...flags,
];
async function run(svix, ...flags) {
  const { code, stdout, stderr } = await runCli(argsFor(svix, '--json', ...flags));
  const result = stdout ? JSON.parse(stdout) : {};
  return { code, stderr, ...result, said: result.problems?.map(({ message }) => message).join('\n') };
}
const read = (id, part = '') => api.ok('GET', `/v1/endpoints/${id}${part}`);
const soon = () => new Date(Date.now() + 1).toISOString();

it.concurrent('follows later changes in Svix, and keeps those made in Surehook unless told to overwrite', async () => {
  const hook = receiver.at();
  const theirs = endpoint(hook.url, { headers: { 'X-A': '1', 'X-B': '2' }, sensitive: ['Authorization'] });
  const [gone, removed] = [endpoint(hook.url), endpoint(hook.url)];
  const app = application({ endpoints: [theirs, gone, removed] });
  const svix = await stubOf({ applications: [app] });
  await run(svix);
  await surehook.cli('endpoints', 'headers', theirs.id, '-H', 'Authorization: Bearer entered');
  await api.ok('DELETE', `/v1/endpoints/${removed.id}`);

  const oldKey = theirs.key;
  const changed = { url: `${hook.url}?v=2`, key: newKey(), headers: { 'x-a': 'one' }, disabled: true, rateLimit: 9 };
  Object.assign(theirs, changed, { updatedAt: soon() });
  Object.assign(app, { name: 'Renamed', endpoints: [theirs, removed] });
  expect(await run(svix, '--dry-run')).toMatchObject({ endpoints: { updated: 1 }, applications: { updated: 1 } });
  expect(await read(theirs.id)).toMatchObject({ url: hook.url, status: 'enabled' });
  const second = await run(svix);
  expect(second).toMatchObject({ code: 0, endpoints: { created: 0, updated: 1, unchanged: 1 } });
  expect(second.problems).toMatchObject([
    { id: removed.id, message: expect.stringContaining('deleted in Surehook') },
    { id: gone.id, message: expect.stringContaining('Svix has no such endpoint') },
  ]);
  expect(await read(theirs.id)).toMatchObject({ url: changed.url, status: 'disabled', rate_limit: 9 });
  expect(await read(theirs.id, '/secret')).toMatchObject({ secret: changed.key, previous_secret: oldKey });
  expect(await read(theirs.id, '/headers')).toEqual({ headers: { authorization: null, 'x-a': 'one' } });
  expect(await api.ok('GET', `/v1/tenants/${app.id}`)).toMatchObject({ name: 'Renamed' });

  await api.ok('PATCH', `/v1/endpoints/${theirs.id}`, { url: `${hook.url}?mine` });
  await api.ok('POST', `/v1/endpoints/${theirs.id}/enable`);
  expect((await run(svix)).said).toContain('Surehook has its own url, status');
  expect(await read(theirs.id)).toMatchObject({ url: `${hook.url}?mine`, status: 'enabled' });
  await run(svix, '--overwrite');
  expect(await read(theirs.id)).toMatchObject({ url: changed.url, status: 'disabled' });
});

it.concurrent('lists what it cannot carry, in a dry run too, and carries the rest', async () => {
  const { url } = receiver.at();
  const code = 'function handler(webhook) { return webhook; }';
  const endpoints = {
    refused: endpoint('ftp://127.0.0.1/hook'),
    keyPair: endpoint(url, { key: `whpk_${Buffer.alloc(32).toString('base64')}` }),
    wordy: endpoint(url, { description: 'x'.repeat(3000) }),
    transformed: endpoint(url, { transformation: { code, enabled: true } }),
    broken: endpoint(url, { transformation: { code: 'function (', enabled: true } }),
    variable: endpoint(url, { transformation: { code, enabled: true, variables: { a: 'b' } } }),
    switchedOff: endpoint(url, { transformation: { code, enabled: false } }),
  };
  const svix = await stubOf({ applications: [application({ endpoints: Object.values(endpoints) })] });
  const [dry, real] = [await run(svix, '--dry-run'), await run(svix)];
  expect(real).toMatchObject({ code: 1, complete: true, endpoints: { created: 6, failed: 1 } });
  expect(dry.problems).toEqual(real.problems);
  expect(real.problems.filter(({ failed }) => failed)).toMatchObject([{ id: endpoints.refused.id }]);
  expect(await read(endpoints.keyPair.id)).toMatchObject({ status: 'paused', signing: 'ed25519' });
  expect(await read(endpoints.wordy.id)).toMatchObject({ status: 'enabled', description: null });
  expect(await read(endpoints.transformed.id)).toMatchObject({ status: 'enabled', transformation: code });
  expect(await read(endpoints.broken.id)).toMatchObject({ status: 'paused', transformation: null });
  expect(await read(endpoints.switchedOff.id)).toMatchObject({ status: 'enabled', transformation: null });
  expect(await run(svix)).toMatchObject({ endpoints: { created: 0, updated: 0, unchanged: 6, failed: 1 } });
  expect(await read(endpoints.variable.id)).toMatchObject({ status: 'paused', transformation: code });

  endpoints.transformed.transformation.enabled = false;
  expect(await run(svix)).toMatchObject({ endpoints: { updated: 1 } });
  expect(await read(endpoints.transformed.id)).toMatchObject({ transformation: null });
});

it.concurrent(
  "takes over a tenant that goes by the uid, but neither another application nor Surehook's own type",
  async () => {
    const [free, taken, name] = [uniqueName(), uniqueName(), uniqueName()];
    await api.ok('PUT', `/v1/tenants/${free}`, { metadata: { plan: 'pro' } });
    await api.ok('POST', '/v1/tenants', { uid: taken });
    await api.ok('PUT', `/v1/event-types/${name}`, { schema: { type: 'object' }, enforce: true });
    const applications = [free, taken].map((uid) => application({ uid, endpoints: [endpoint(receiver.url)] }));
    const types = [
      { name, description: 'Theirs', schemas: { 1: { type: 'string' } }, updatedAt: '2100-01-01T00:00:00Z' },
    ];
    const result = await run(await stubOf({ applications, types }));
    expect(result).toMatchObject({ code: 1, applications: { updated: 1, failed: 1 }, endpoints: { created: 1 } });
    expect(await api.ok('GET', `/v1/tenants/${free}`)).toMatchObject({
      alias: applications[0].id,
      metadata: { plan: 'pro' },
      endpoint_count: 1,
    });
    expect(await api.ok('GET', `/v1/tenants/${taken}`)).toMatchObject({ endpoint_count: 0 });
    expect(await api.ok('GET', `/v1/event-types/${name}`)).toMatchObject({ schema: { type: 'object' } });
  },
);

it.concurrent('goes on after it was killed, and makes nothing twice', async () => {
  const [behind, ahead] = [receiver.at(), receiver.at()];
  const applications = Array.from({ length: 20 }, () => {
    const endpoints = [endpoint(behind.url), endpoint(ahead.url)];
    const at = (status) => ({ [endpoints[0].id]: status, [endpoints[1].id]: SUCCESS });
    return application({ endpoints, messages: [message(at(SENDING)), message(at(FAILED))] });
  });
  const svix = await stubOf({ applications });
  for (const requests of [40, 250]) {
    const child = spawnCli(argsFor(svix, '--undelivered'));
    const killAt = svix.requests.length + requests;
    svix.intercept = (_, number) => void (number === killAt && child.process.kill('SIGKILL'));
    expect(await child.exited).not.toBe(0);
  }
  const { code, endpoints, messages } = await run(svix, '--undelivered');
  expect([code, endpoints.created + endpoints.unchanged, messages.created + messages.unchanged]).toEqual([0, 40, 40]);
  expect(Math.min(endpoints.created, endpoints.unchanged, messages.created)).toBeGreaterThan(0);
  for (const { id } of applications) {
    expect(await api.ok('GET', `/v1/tenants/${id}`)).toMatchObject({ endpoint_count: 2, last_sequence: 2 });
    await eventually(
      async () => (await api.list('/v1/deliveries', { tenant_id: id, status: 'succeeded' })).length === 2,
    );
  }
  expect([behind.received.length, ahead.received.length]).toEqual([40, 0]);
});

it.concurrent('sends Svix nothing while a Retry-After holds, and outlasts a 503', async () => {
  const refusals = { 1: [429, { 'retry-after': '2' }], 5: [503] };
  const applications = [application({ endpoints: [endpoint(receiver.url)] })];
  const svix = await stubOf({ applications, intercept: (_, number) => refusals[number] });
  expect(await run(svix)).toMatchObject({ code: 0, endpoints: { created: 1 } });
  expect(svix.requests[1].at - svix.requests[0].at).toBeGreaterThanOrEqual(2000);
});

it.concurrent('names the cause when it cannot begin, or has to stop', async () => {
  const svix = await stubOf({ applications: [application()] });
  const { key } = await api.ok('POST', '/v1/keys', { role: 'support' });
  expect(await run({ ...svix, token: 'wrong' })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('token was refused'),
  });
  expect((await run(svix, '--key', key)).stderr).toContain('needs an admin key');
  expect((await run({ ...svix, url: `${svix.url}/elsewhere` })).stderr).toContain('Check --from');
  expect((await run({ ...svix, url: receiver.url })).stderr).toContain("not in the form of Svix's API");
  svix.intercept = ({ path }) => path.endsWith('/endpoint') && [429, { 'retry-after': '86400' }];
  expect(await run({ ...svix, url: `${svix.url}/api/v1/` })).toMatchObject({
    code: 1,
    complete: false,
    stderr: expect.stringContaining('429'),
  });
});

const APPLICATIONS = Number(process.env.SUREHOOK_TEST_APPLICATIONS ?? 600);

it(
  `imports ${APPLICATIONS} applications, in pages and throttled`,
  async () => {
    const prefix = uniqueName();
    const applications = Array.from({ length: APPLICATIONS }, (_, at) =>
      application({ uid: `${prefix}-${at}`, endpoints: [endpoint(receiver.url)] }),
    );
    const intercept = (_, number) => number % 500 === 0 && [429, { 'retry-after': '0.2' }];
    const result = await run(await stubOf({ applications, pageSize: 250, intercept }));
    const all = { created: APPLICATIONS, failed: 0 };
    expect(result).toMatchObject({ code: 0, applications: all, endpoints: all, problems: [] });
    const stored = await surehook.sql(
      'SELECT id, tenant_id FROM surehook.endpoints WHERE starts_with(tenant_id, $1) ORDER BY id',
      [prefix],
    );
    expect(stored).toEqual(applications.map(({ uid, endpoints: [{ id }] }) => ({ id, tenant_id: uid })));
  },
  120_000 + APPLICATIONS * 200,
);
