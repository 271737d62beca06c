import { randomBytes } from 'node:crypto';
import { Install, runCli, startSurehook, uniqueName } from '#surehook/testing';

let surehook: Install;
const url = 'http://127.0.0.1:9/hook';

beforeAll(async () => {
  const env = { SUREHOOK_MAX_ENDPOINTS: '5', SUREHOOK_EGRESS_ALLOW: '127.0.0.1/32' };
  surehook = await startSurehook({ env });
});
afterAll(() => surehook?.stop());

const create = (fields = {}) => surehook.api.createEndpoint({ tenant_id: uniqueName(), url, ...fields });
const pathsOf = ({ body }) => body.errors.map(({ path }) => path);

describe('endpoints', () => {
  it('start enabled, with a generated secret that only the secret route shows again', async () => {
    const created = await create();
    expect(created).toMatchObject({
      url,
      event_types: null,
      payload: 'full',
      max_concurrency: 16,
      status: 'enabled',
      health: { failure_streak: 0, failing_since: null, backlog: 0 },
      secret: expect.stringMatching(/^whsec_[A-Za-z0-9+/]{43}=$/),
    });
    const read = await surehook.api.get(`/v1/endpoints/${created.id}`);
    expect(created).toMatchObject(read.body);
    expect(read.text).not.toContain('whsec_');
    expect((await surehook.api.get(`/v1/endpoints/${created.id}/secret`)).body.secret).toBe(created.secret);
  });

  it.each(['\n', '\r\n', '\t '])('take a URL and an unpadded secret that were pasted with %j', async (end) => {
    expect(await create({ url: ` http://127.0.0.1:9/h${end}`, secret: `whsec_a2V5cw${end}` })).toMatchObject({
      url: 'http://127.0.0.1:9/h',
      secret: 'whsec_a2V5cw',
      standard_secret: 'whsec_a2V5cw==',
    });
  });

  it('keep passwords, header values and secrets out of lists and out of the database', async () => {
    const { id, tenant_id, standard_secret } = await create({
      url: 'http://u:hidden%40pass@127.0.0.1:9/h?k=%2F',
      headers: { 'X-Token': 'hidden-token' },
      secret: 'hidden-secret',
    });
    expect(standard_secret).toBe(`whsec_${Buffer.from('hidden-secret').toString('base64')}`);
    const listed = await surehook.api.get('/v1/endpoints', { tenant_id });
    expect(listed.body.data).toMatchObject([
      { url: 'http://127.0.0.1:9/h?k=%2F', has_credentials: true, header_names: ['X-Token'] },
    ]);
    const stored = await surehook.sql('SELECT * FROM surehook_control.endpoints WHERE id = $1', [id]);
    expect(listed.text + JSON.stringify(stored) + surehook.logs).not.toContain('hidden');
  });

  it.each([
    [{ url: 'example' }, 'url'],
    [{ url: 'ftp://127.0.0.1/' }, 'url'],
    [{ url: 'https://127.0.0.2/' }, 'url'],
    [{ url: 'https://0x7f000002/' }, 'url'],
    [{ url: 'https://[::1]/' }, 'url'],
    [{ tenant_id: undefined }, 'tenant_id'],
    [{ tenant_id: 'a\0b' }, 'tenant_id'],
    [{ event_types: [] }, 'event_types'],
    [{ event_types: ['*.paid'] }, 'event_types.0'],
    [{ secret: 'whsec_ab!' }, 'secret'],
    [{ secret: 'whsec_abcde' }, 'secret'],
    [{ url: 'http://127.0.0.1:9/a\nb' }, 'url'],
    [{ description: '\0' }, 'description'],
    [{ headers: { 'Webhook-Signature': 'x' } }, 'headers.Webhook-Signature'],
    [{ headers: { 'Surehook-Signature': 'x' } }, 'headers.Surehook-Signature'],
    [{ headers: { 'Content-Length': '1' } }, 'headers.Content-Length'],
    [{ headers: { 'a b': 'x' } }, 'headers.a b'],
    [{ headers: { a: 'x\r\nb: y' } }, 'headers.a'],
    [{ headers: { a: '1', A: '2' } }, 'headers.A'],
    [{ headers: { Authorization: 'x' }, url: 'http://u:p@127.0.0.1:9/' }, 'headers.Authorization'],
    [{ headers: { 'X-Sig': 'x' }, legacy_signature: { header: 'x-sig', encoding: 'hex' } }, 'headers.X-Sig'],
    [{ legacy_signature: { header: 'webhook-id', encoding: 'hex' } }, 'legacy_signature.header'],
    [{ timeout: '15' }, 'timeout'],
    [{ max_concurrency: 1001 }, 'max_concurrency'],
    [{ rate_limit: 0 }, 'rate_limit'],
    [{ notify_emails: ['a@example.test\nBcc: b'] }, 'notify_emails.0'],
    [{ colour: 'red' }, 'colour'],
  ])('refuse %j, name the field and store nothing', async (fields, path) => {
    const tenant_id = uniqueName();
    const answer = await surehook.api.post('/v1/endpoints', { tenant_id, url, ...fields });
    expect([answer.status, pathsOf(answer)]).toEqual([400, [path]]);
    expect((await surehook.api.get(`/v1/tenants/${tenant_id}`)).status).toBe(404);
  });

  it('are created once for an Idempotency-Key, however many requests race', async () => {
    const request = { tenant_id: uniqueName(), url };
    const post = (body) => surehook.api.post('/v1/endpoints', body, { 'Idempotency-Key': 'once' });
    const answers = await Promise.all([1, 2, 3, 4].map(() => post(request)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 201]);
    expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
    expect((await post({ ...request, description: 'another' })).status).toBe(409);
    expect((await post({ ...request, tenant_id: uniqueName() })).status).toBe(201);
  });

  it("never pass the tenant's limit, and a deleted one frees its place", async () => {
    const tenant_id = uniqueName();
    const post = () => surehook.api.post('/v1/endpoints', { tenant_id, url });
    const refused = (await Promise.all(Array.from({ length: 7 }, post))).filter(({ status }) => status !== 201);
    expect(refused.map(({ body }) => body.code)).toEqual(['too_many_endpoints', 'too_many_endpoints']);

    const listed = await surehook.api.list('/v1/endpoints', { tenant_id, limit: '2' });
    expect(new Set(listed.map(({ id }) => id)).size).toBe(5);
    const path = `/v1/endpoints/${listed[0].id}`;
    expect((await surehook.api.delete(path)).status).toBe(204);
    expect((await surehook.api.get(path)).status).toBe(404);
    expect(await surehook.sql('SELECT sealed FROM surehook.endpoints WHERE id = $1', [listed[0].id])).toEqual([
      { sealed: null },
    ]);
    expect((await post()).status).toBe(201);
  });

  it('change only the fields given, and check them against the rest', async () => {
    const { id } = await create({ description: 'kept', rate_limit: 2, headers: { 'X-Sig': 'x' } });
    const patch = (change) => surehook.api.patch(`/v1/endpoints/${id}`, change);
    expect((await patch({ rate_limit: null, timeout: '1500ms' })).body).toMatchObject({
      description: 'kept',
      header_names: ['X-Sig'],
      rate_limit: null,
      timeout: '1500ms',
    });
    const legacy_signature = { header: 'X-Sig', encoding: 'hex' };
    expect((await patch({ legacy_signature })).status).toBe(400);
    expect((await patch({ legacy_signature, headers: null })).body).toMatchObject({
      legacy_signature,
      header_names: [],
    });
  });

  it('rotate a secret with an overlap that a repeated request keeps, and that can be ended', async () => {
    const { id, secret } = await create();
    const rotate = (body?) => surehook.api.ok('POST', `/v1/endpoints/${id}/rotate-secret`, body);
    expect(await rotate({ secret: 'next' })).toMatchObject({ secret: 'next', previous_secret: secret });
    expect(await rotate({ secret: 'next' })).toMatchObject({ secret: 'next', previous_secret: secret });
    expect(await rotate()).toMatchObject({ secret: expect.stringMatching(/^whsec_/), previous_secret: 'next' });
    await surehook.api.ok('DELETE', `/v1/endpoints/${id}/previous-secret`);
    expect((await surehook.api.get(`/v1/endpoints/${id}/secret`)).body.previous_secret).toBeNull();
  });
});

describe('tenants and keys', () => {
  it('take any printable id', async () => {
    const id = `${uniqueName()} ü/😀%`;
    const path = `/v1/tenants/${encodeURIComponent(id)}`;
    await surehook.api.ok('PUT', path, { name: 'Bücher GmbH', metadata: { plan: 'pro' } });
    await create({ tenant_id: id });
    expect(await surehook.api.list('/v1/tenants', { search: 'bücher', limit: '1' })).toMatchObject([
      { id, metadata: { plan: 'pro' }, endpoint_count: 1 },
    ]);
    expect((await surehook.api.put(`/v1/tenants/${'x'.repeat(256)}`)).status).toBe(400);
  });

  it('show a key once, and stop taking it when it is deleted', async () => {
    const { tenant_id } = await create();
    const { id, key } = await surehook.api.ok('POST', '/v1/keys', { role: 'read', tenant_id });
    expect(await surehook.api.as(key).list('/v1/endpoints')).toMatchObject([{ tenant_id }]);
    const listed = await surehook.api.list('/v1/keys', { tenant_id });
    const unset = { name: null, description: null, expires_at: null };
    expect(listed).toMatchObject([{ id, role: 'read', tenant_id, ...unset, created_at: expect.any(String) }]);
    expect(JSON.stringify(listed)).not.toMatch(new RegExp(`${key}|hash`));
    expect(JSON.stringify(await surehook.sql('SELECT * FROM surehook.keys'))).not.toContain(key);
    await surehook.api.ok('DELETE', `/v1/keys/${id}`);
    expect((await surehook.api.as(key).get('/v1/endpoints')).status).toBe(401);
  });

  it('refuse a tenant key with no tenant', async () => {
    expect(pathsOf(await surehook.api.post('/v1/keys', { role: 'tenant' }))).toEqual(['tenant_id']);
  });

  it('give portal tokens that act for their tenant, or only read', async () => {
    const tenant_id = uniqueName();
    const link = (body?) => surehook.api.ok('POST', `/v1/tenants/${tenant_id}/portal-links`, body);
    const [full, readOnly] = [await link(), await link({ read_only: true })];
    expect(full.url).toBe(`${surehook.url}/portal/#token=${full.token}`);
    expect(await surehook.api.as(full.token).createEndpoint({ url })).toMatchObject({ tenant_id });
    expect((await surehook.api.as(readOnly.token).post('/v1/endpoints', { url })).status).toBe(403);
  });
});

describe('the catalog', () => {
  const schema = { type: 'object', required: ['amount'] };

  it('gives an example back as it was written', async () => {
    const example = '"example":{"id":9007199254740993,"p":1.10}';
    expect((await surehook.api.put('/v1/event-types/exact', `{${example}}`)).text).toContain(example);
    expect((await surehook.api.get('/v1/event-types')).text).toContain(example);
    await surehook.api.ok('DELETE', '/v1/event-types/exact');
  });

  it('keeps a definition until it is replaced or deleted', async () => {
    const definition = { description: 'Paid', example: { amount: 1 }, schema, enforce: true };
    await surehook.api.ok('PUT', '/v1/event-types/order.paid', definition);
    expect(await surehook.api.list('/v1/event-types')).toMatchObject([{ type: 'order.paid', ...definition }]);
    await surehook.api.ok('PUT', '/v1/event-types/order.paid');
    expect((await surehook.api.get('/v1/event-types/order.paid')).body).toMatchObject({ schema: null, enforce: false });
    await surehook.api.ok('DELETE', '/v1/event-types/order.paid');
    expect((await surehook.api.get('/v1/event-types/order.paid')).status).toBe(404);
  });

  it.each([
    ['a schema that is none', { schema: { type: 'money' } }, 'schema'],
    ['an example that breaks the schema', { schema, example: {} }, 'example.amount'],
    ['enforcing nothing', { enforce: true }, 'enforce'],
    ['deep nesting', `{"example":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 'example'],
  ])('refuses %s', async (_, definition, path) => {
    expect(pathsOf(await surehook.api.put('/v1/event-types/bad', definition))).toEqual([path]);
  });
});

it('moves every secret to a new encryption key, after which the old one can go', async () => {
  const { id, secret } = await create();
  const next = randomBytes(32).toString('base64');
  const rotateKeys = (keys: string) => runCli(['rotate-keys'], { ...surehook.env, SUREHOOK_ENCRYPTION_KEYS: keys });
  expect(await rotateKeys(next)).toMatchObject({ code: 1, stderr: expect.stringContaining('lacks the key') });
  expect(await rotateKeys(`${next},${surehook.env.SUREHOOK_ENCRYPTION_KEYS}`)).toMatchObject({ code: 0 });

  await surehook.service().kill();
  surehook.service().env.SUREHOOK_ENCRYPTION_KEYS = next;
  await surehook.service().start();
  expect((await surehook.api.get(`/v1/endpoints/${id}/secret`)).body.secret).toBe(secret);
});
