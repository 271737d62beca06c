import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { randomBytes } from 'node:crypto';
import { messageInRaw, Webhook } from 'svix';
import { idsOf, listed, request, SVIX_ENV, svixOf, withEndpoint } from './harness';

let surehook, receiver, api, svix;

beforeAll(async () => {
  [surehook, receiver] = await Promise.all([startSurehook({ env: SVIX_ENV }), startReceiver()]);
  [api, svix] = [surehook.api, svixOf(surehook)];
});
afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));

const raw = (...parts) => request(surehook, ...parts);
const refusal = (call) =>
  call.then(
    () => 'it succeeded',
    ({ code, body }) => [code, body.code ?? body.detail[0].loc.join('.')],
  );
const send = (app, more = {}, options?) =>
  svix.message.create(app, { eventType: 'paid', payload: { n: 1 }, ...more }, options);
const svixIds = ({ received }) => received.map(({ headers }) => headers['svix-id']);
const lately = () => new Date(Date.now() - 3_600_000);

it.concurrent('keeps an application under its id and its uid, as a tenant', async () => {
  const [uid, renamed] = [uniqueName(), uniqueName()];
  const made = await svix.application.create({ name: 'Acme', uid, throttleRate: 5, metadata: { plan: 'pro' } });
  expect(made).toMatchObject({ id: expect.stringMatching(/^app_/), uid, throttleRate: 5, metadata: { plan: 'pro' } });
  expect(await api.ok('GET', `/v1/tenants/${uid}`)).toMatchObject({ alias: made.id, name: 'Acme' });
  expect(await refusal(svix.application.create({ name: 'Twin', uid }))).toEqual([409, 'conflict']);
  expect(await svix.application.getOrCreate({ name: 'Twin', uid })).toEqual(made);

  const patched = await svix.application.patch(uid, { uid: renamed, metadata: null });
  expect([patched.id, patched.name, patched.throttleRate, patched.metadata]).toEqual([made.id, 'Acme', 5, {}]);
  expect(await refusal(send(uid))).toEqual([404, 'not_found']);
  const heir = await svix.application.create({ name: 'Heir', uid });
  const [toFirst, toHeir] = [await send(renamed), await send(uid)];
  expect(idsOf(await svix.message.list(made.id))).toEqual([toFirst.id]);
  expect(idsOf(await svix.message.list(heir.id))).toEqual([toHeir.id]);
  expect(await refusal(svix.application.patch(heir.id, { uid: renamed }))).toEqual([409, 'conflict']);

  expect(await svix.application.patch(made.id, { throttleRate: null })).toMatchObject({
    uid: renamed,
    throttleRate: null,
  });
  expect(await svix.application.update(renamed, { name: 'Bare' })).toMatchObject({ id: made.id, uid: undefined });
  await svix.application.delete(made.id);
  expect(await refusal(svix.application.get(made.id))).toEqual([404, 'not_found']);
  expect(await refusal(send(made.id))).toEqual([404, 'not_found']);
});

it.concurrent('lets one of many requests have a uid', async () => {
  const uid = uniqueName();
  const answers = await Promise.all(Array.from({ length: 5 }, () => raw('POST /app', { name: 'Race', uid })));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409, 409]);
});

it.concurrent(
  "shows a native tenant as an application, and delivers native events to an application's endpoints",
  async () => {
    const [tenant_id, hook] = [uniqueName(), receiver.at()];
    const first = await api.publish({ tenant_id, data: [1] });
    expect(await svix.application.get(tenant_id)).toMatchObject({ id: tenant_id, uid: tenant_id });
    expect((await svix.message.get(tenant_id, first.id)).payload).toEqual({ data: [1] });
    await svix.endpoint.create(tenant_id, { url: hook.url });
    const { id } = await api.publish({ tenant_id, data: { a: 1 } });
    const [{ headers, body }] = await hook.requests(1);
    expect([headers['svix-id'], String(body)]).toEqual([id, '{"a":1}']);
  },
);

it.concurrent(
  'delivers the payload byte for byte, signed with a secret that was given without its prefix',
  async () => {
    const [hook, secret] = [receiver.at(), randomBytes(24).toString('base64')];
    const { app } = await withEndpoint(svix, hook, { secret });
    const payload = '{ "z": 12345678901234567890, "a": 1.10, "é": "\\u00e9" }';
    const { status, body, text } = await raw(`POST /app/${app}/msg/`, `{"eventType":"paid","payload":${payload}}`);
    expect([status, body.id]).toEqual([202, expect.stringMatching(/^msg_\w+$/)]);
    const webhook = await hook.requestFor(body.id);
    expect([String(webhook.body), webhook.headers['svix-id']]).toEqual([payload, body.id]);
    const ofSvix = Object.fromEntries(Object.entries(webhook.headers).filter(([name]) => name.startsWith('svix-')));
    new Webhook(secret).verify(webhook.body, ofSvix);
    expect(await svix.endpoint.getSecret(app, 'main')).toEqual({ key: `whsec_${secret}` });
    for (const shown of [text, (await raw(`GET /app/${app}/msg/${body.id}`)).text]) expect(shown).toContain(payload);
    expect((await svix.message.get(app, body.id, { withContent: false })).payload).toEqual({});

    await svix.endpoint.rotateSecret(app, 'main', {});
    const { key } = await svix.endpoint.getSecret(app, 'main');
    const later = await hook.requestFor((await send(app)).id);
    expect(key).not.toContain(secret);
    for (const either of [key, secret]) new Webhook(either).verify(later.body, later.headers);
  },
);

it.concurrent.each([
  ['<paid a="é"/>\n', 'application/xml'],
  [' {"spaced": true}\n', undefined],
  ['{"plain":  1.0}', undefined],
  ['"quoted"', undefined],
])('delivers the raw payload %j as it is, in a retry too', async (text, type) => {
  const hook = receiver.at().answerWith(500, 204);
  const { app } = await withEndpoint(svix, hook);
  const { id } = await svix.message.create(app, messageInRaw('paid', text, type));
  for (const { body, headers } of await hook.requests(2)) {
    expect([String(body), headers['content-type']]).toEqual([text, type ?? 'application/json']);
  }
  const [delivery] = await api.list(`/v1/events/${id}/deliveries`);
  expect((await api.ok('GET', `/v1/deliveries/${delivery.id}/body`)).body).toBe(text);
});

it.concurrent('takes an eventId once, and answers a repeated Idempotency-Key as at first', async () => {
  const { app } = await withEndpoint(svix, receiver.at());
  const once = { idempotencyKey: 'a key, with spaces' };
  const first = await send(app, { eventId: 'inv.1' }, once);
  expect(await send(app, { eventId: 'inv.1' }, once)).toEqual(first);
  expect((await send(app, { eventType: 'other' }, once)).id).toBe(first.id);
  expect(await refusal(send(app, { eventId: 'inv.1' }))).toEqual([409, 'conflict']);
  expect(await svix.message.get(app, 'inv.1')).toEqual(first);
  const racing = await Promise.allSettled([1, 2, 3, 4].map(() => send(app, { eventId: 'inv.2' })));
  expect(racing.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect((await svix.message.list(app)).data).toHaveLength(2);

  const other = uniqueName();
  expect((await send(other, { eventId: 'inv.1', application: { name: 'New', uid: other } }, once)).id).not.toBe(
    first.id,
  );
  expect((await svix.application.get(other)).name).toBe('New');
  expect(await refusal(send(uniqueName(), { application: { name: 'New', uid: 'else' } }))).toEqual([
    422,
    'body.application.uid',
  ]);

  for (const create of [
    () => svix.application.create({ name: 'Once' }, once),
    () => svix.endpoint.create(app, { url: receiver.url, uid: 'once' }, once),
    () => svix.eventType.create({ name: `${app}.once`, description: 'Once' }, once),
  ]) {
    expect(await create()).toEqual(await create());
  }
});

it.concurrent('changes an endpoint whole with PUT, and in part with PATCH', async () => {
  const [type, url] = [uniqueName(), receiver.url.replace('//', '//user:hunter2@')];
  await svix.eventType.create({ name: type, description: '' });
  const settings = {
    description: 'Ours',
    filterTypes: [type],
    channels: ['eu'],
    throttleRate: 9,
    metadata: { a: 'b' },
  };
  const { app, endpoint } = await withEndpoint(svix, { url }, { ...settings, disabled: true });
  expect(endpoint).toMatchObject({ ...settings, disabled: true, rateLimit: 9 });
  expect(await svix.endpoint.patch(app, endpoint.id, { channels: null, disabled: false })).toMatchObject({
    ...settings,
    channels: null,
    disabled: false,
  });
  const bare = { description: '', filterTypes: null, throttleRate: null, uid: null, disabled: false };
  expect(await svix.endpoint.update(app, 'main', { url: endpoint.url })).toMatchObject(bare);
  expect(await api.ok('GET', `/v1/endpoints/${endpoint.id}`)).toMatchObject({
    has_credentials: true,
    metadata: {},
    status: 'enabled',
  });
  expect((await raw(`PUT /app/${app}/endpoint/second`, { url, uid: 'second' })).status).toBe(201);
  expect(await refusal(svix.endpoint.patch(app, endpoint.id, { uid: 'second' }))).toEqual([409, 'conflict']);
  expect(await refusal(svix.endpoint.patch(app, 'second', { filterTypes: ['unknown'] }))).toEqual([
    422,
    'body.eventTypes',
  ]);

  await svix.endpoint.updateHeaders(app, 'second', { headers: { 'x-one': '1', 'x-two': '2', 'x-api-key': 'hunter2' } });
  await raw(`PATCH /app/${app}/endpoint/second/headers`, { headers: { 'x-one': null, 'x-three': '3' } });
  expect(await svix.endpoint.getHeaders(app, 'second')).toEqual({
    headers: { 'x-two': '2', 'x-three': '3' },
    sensitive: ['x-api-key'],
  });

  const stranger = await svix.application.create({ name: 'Stranger' });
  expect(await refusal(svix.endpoint.get(stranger.id, endpoint.id))).toEqual([404, 'not_found']);
  await svix.endpoint.delete(app, 'second');
  expect(idsOf(await svix.endpoint.list(app))).toEqual([endpoint.id]);
});

it.concurrent('pages messages in both directions, under each filter', async () => {
  const hook = receiver.at();
  const { app } = await withEndpoint(svix, hook, { channels: ['eu'] });
  const sent = [];
  for (const [eventType, channel] of ['a eu', 'b us', 'c eu', 'a us', 'b eu'].map((pair) => pair.split(' '))) {
    sent.push(await send(app, { eventType, channels: [channel], tags: [`tag-${eventType}`] }));
    await eventually(() => Date.now() > +sent.at(-1).timestamp + 1);
  }
  const list = async (options) =>
    idsOf(await svix.message.list(app, options)).map((id) => sent.findIndex((one) => one.id === id));
  const first = await svix.message.list(app, { limit: 2 });
  const second = await svix.message.list(app, { limit: 2, iterator: first.iterator });
  expect([first.data, second.data, second.done]).toEqual([[sent[4], sent[3]], [sent[2], sent[1]], false]);
  expect(await svix.message.list(app, { limit: 2, iterator: second.prevIterator })).toEqual({ ...first, done: true });
  expect(await svix.message.list(app, { iterator: sent[0].id })).toMatchObject({
    data: [],
    iterator: null,
    done: true,
  });
  expect(await list({ eventTypes: ['a', 'c'] })).toEqual([3, 2, 0]);
  expect(await list({ channel: 'us' })).toEqual([3, 1]);
  expect(await list({ tag: 'tag-b' })).toEqual([4, 1]);
  expect(await list({ before: sent[2].timestamp })).toEqual([1, 0]);
  expect(await list({ after: sent[1].timestamp, limit: 2 })).toEqual([2, 1]);

  const attempted = (options) => svix.messageAttempt.listAttemptedMessages(app, 'main', options);
  const delivered = await listed(3, () => attempted({ status: 0 }));
  expect(idsOf(delivered)).toEqual([4, 2, 0].map((at) => sent[at].id));
  expect(svixIds(hook).sort()).toEqual(idsOf(delivered).sort());
  expect(idsOf(await attempted({ iterator: `-${sent[0].id}`, eventTypes: ['a', 'c'] }))).toEqual([sent[2].id]);
  expect((await attempted({ status: 2 })).data).toEqual([]);
});

it.concurrent('pages applications, endpoints and event types, past an item that was deleted', async () => {
  const { app, application, endpoint } = await withEndpoint(svix, receiver.at());
  const more = [
    await svix.endpoint.create(app, { url: receiver.url }),
    await svix.endpoint.create(app, { url: receiver.url }),
  ];
  const first = await svix.endpoint.list(app, { limit: 1 });
  expect(idsOf(first)).toEqual([more[1].id]);
  await svix.endpoint.delete(app, more[1].id);
  expect(idsOf(await svix.endpoint.list(app, { iterator: first.iterator }))).toEqual([more[0].id, endpoint.id]);
  expect(idsOf(await svix.endpoint.list(app, { order: 'ascending' }))).toEqual([endpoint.id, more[0].id]);

  const later = await svix.application.create({ name: 'Later' });
  await svix.application.delete(application.id);
  const from = (iterator, order?) => svix.application.list({ iterator, order, limit: 250 }).then(idsOf);
  for (const ids of [await from(application.id), await from(`-${application.id}`, 'descending')])
    expect(ids).toContain(later.id);
  for (const ids of [await from(`-${later.id}`), await from(later.id, 'descending')])
    expect(ids.filter((id) => id >= later.id)).toEqual([]);

  for (const name of ['zz.a', 'zz.b', 'zz.c']) await svix.eventType.create({ name, description: name });
  const names = async (options) => (await svix.eventType.list(options)).data.map(({ name }) => name);
  await svix.eventType.delete('zz.b');
  expect(await names({ iterator: 'zz.a' })).toEqual(['zz.c']);
  expect(await names({ iterator: '-zz.c', limit: 2, includeArchived: true })).toEqual(['zz.a', 'zz.b']);
});

it.concurrent('lists, resends and expunges attempts and messages', async () => {
  const hook = receiver.at().answerWith({ status: 500, body: 'broken' }, 204);
  const { app, endpoint } = await withEndpoint(svix, hook);
  const { id } = await send(app, { eventId: 'inv-1' });
  const { messageAttempt: attempts } = svix;
  const {
    data: [success, failure],
  } = await listed(2, () => attempts.listByMsg(app, 'inv-1', { endpointId: 'main' }));
  const common = { msgId: id, endpointId: endpoint.id, url: hook.url, triggerType: 0 };
  expect(success).toMatchObject({ ...common, status: 0, statusText: 'success', responseStatusCode: 204, response: '' });
  expect(failure).toMatchObject({
    ...common,
    status: 2,
    statusText: 'fail',
    responseStatusCode: 500,
    response: 'broken',
  });
  const found = (options) => attempts.listByEndpoint(app, 'main', options).then(idsOf);
  for (const options of [
    { status: 2 },
    { statusCodeClass: 500 },
    { iterator: success.id },
    { before: success.timestamp },
  ]) {
    expect([options, await found(options)]).toEqual([options, [failure.id]]);
  }
  expect(await found({ iterator: `-${failure.id}` })).toEqual([success.id]);
  for (const options of [{ status: 3 }, { channel: 'eu' }, { eventTypes: ['other'] }])
    expect(await found(options)).toEqual([]);
  const [bare] = (await attempts.listByEndpoint(app, 'main', { withContent: false, withMsg: true })).data;
  expect(bare).toMatchObject({ response: '{}', msg: { id, eventId: 'inv-1' } });
  expect((await attempts.listAttemptedDestinations(app, id)).data).toMatchObject([
    { id: endpoint.id, uid: 'main', status: 0 },
  ]);
  await eventually(async () =>
    expect(await svix.endpoint.getStats(app, 'main')).toMatchObject({ success: 1, fail: 1 }),
  );

  await attempts.resend(app, 'inv-1', 'main');
  expect((await listed(3, () => attempts.listByMsg(app, id))).data[0].triggerType).toBe(1);
  const late = receiver.at();
  await send(app);
  await attempts.resend(app, id, (await svix.endpoint.create(app, { url: late.url })).id);
  await late.requestFor(id);

  await attempts.expungeContent(app, id, failure.id);
  expect(await attempts.get(app, id, failure.id)).toMatchObject({ response: 'EXPUNGED', responseStatusCode: 500 });
  expect((await attempts.get(app, id, success.id)).response).toBe('');
  await svix.message.expungeContent(app, 'inv-1');
  expect(await svix.message.get(app, 'inv-1')).toMatchObject({ id, payload: { expired: true } });
  expect(await refusal(attempts.resend(app, id, 'main'))).toEqual([400, 'missing_payload']);
  expect(svixIds(late)).toEqual([id]);
});

it.concurrent('shows a message that awaits its retry as sending, and its endpoint as failed', async () => {
  const { app } = await withEndpoint(
    svix,
    receiver.at().answerWith({ status: 429, headers: { 'retry-after': '600' } }),
  );
  const { id } = await send(app);
  await listed(1, () => svix.messageAttempt.listByMsg(app, id));
  const [message] = (await svix.messageAttempt.listAttemptedMessages(app, 'main')).data;
  const [endpoint] = (await svix.messageAttempt.listAttemptedDestinations(app, id)).data;
  expect([message.statusText, endpoint.statusText, endpoint.nextAttempt]).toEqual([
    'sending',
    'fail',
    expect.any(Date),
  ]);
});

it.concurrent('recovers what failed, replays what is missing, and replays in bulk', async () => {
  const [app, hook] = [uniqueName(), receiver.at()];
  const early = await send(app, { application: { name: 'Acme', uid: app } });
  await svix.endpoint.create(app, { url: hook.url, uid: 'main', disabled: true });
  const inStatus = (count, status) =>
    listed(count, () => svix.messageAttempt.listAttemptedMessages(app, 'main', { status }));
  const whileDisabled = await send(app);
  await inStatus(1, 2);
  await svix.endpoint.patch(app, 'main', { disabled: false });
  hook.answerWith(500, 500, 204);
  const failed = await send(app, { eventType: 'other' });
  await inStatus(2, 2);
  const delivered = await send(app, { channels: ['eu'] });
  await inStatus(1, 0);

  async function replayed(operation, filters = {}) {
    const before = hook.received.length;
    const { id } = await svix.endpoint[operation](app, 'main', { since: lately(), ...filters });
    await eventually(async () => (await svix.backgroundTask.get(id)).status === 'finished');
    return svixIds(hook).slice(before).sort();
  }
  expect(await replayed('bulkReplay', { status: 0 })).toEqual([delivered.id]);
  expect(await replayed('replayMissing')).toEqual([early.id, whileDisabled.id].sort());
  expect(await replayed('recover')).toEqual([failed.id]);
  expect(await replayed('bulkReplay', { channel: 'eu', eventTypes: ['other', 'paid'] })).toEqual([delivered.id]);
});

it.concurrent('runs a transformation only while it is enabled', async () => {
  const hook = receiver.at();
  const { app } = await withEndpoint(svix, hook);
  const code = 'function handler(webhook) { webhook.payload.type = webhook.eventType; return webhook; }';
  const next = async () => String((await hook.requestFor((await send(app)).id)).body);
  for (const [patch, enabled] of [
    [{ code }, false],
    [{ enabled: true }, true],
    [{ enabled: false }, false],
  ]) {
    await svix.endpoint.patchTransformation(app, 'main', patch);
    expect(await svix.endpoint.transformationGet(app, 'main')).toMatchObject({ code, enabled });
    expect(await next()).toBe(enabled ? '{"n":1,"type":"paid"}' : '{"n":1}');
  }
  expect(await refusal(svix.endpoint.patchTransformation(app, 'main', { code: '(', enabled: true }))).toEqual([
    422,
    'body.code',
  ]);
});

it.concurrent("keeps an event type's versions, archives it, and sends its example", async () => {
  const [name, hook] = [uniqueName(), receiver.at()];
  const schemas = { 1: { type: 'object' }, 2: { type: 'object', required: ['n'], examples: [{ n: 2 }] } };
  const given = { name, description: 'Paid', schemas, featureFlag: 'beta', deprecated: true };
  expect(await svix.eventType.create(given)).toMatchObject({ ...given, archived: false });
  expect(await api.ok('GET', `/v1/event-types/${name}`)).toMatchObject({ schema: schemas[2], example: { n: 2 } });
  expect(await refusal(svix.eventType.create(given))).toEqual([409, 'event_type_exists']);
  const { app } = await withEndpoint(svix, hook);
  const example = await svix.endpoint.sendExample(app, 'main', { eventType: name });
  expect(String((await hook.requestFor(example.id)).body)).toBe('{"n":2}');

  await api.ok('PATCH', `/v1/event-types/${name}`, { tag_paths: ['/n'] });
  expect(await svix.eventType.patch(name, { featureFlag: null })).toMatchObject({ ...given, featureFlag: null });
  const misfit = { 1: { type: 'string', examples: [{}] } };
  expect(await svix.eventType.update(name, { description: 'New', schemas: misfit })).toMatchObject({
    schemas: misfit,
    deprecated: false,
  });
  expect(await api.ok('GET', `/v1/event-types/${name}`)).toMatchObject({ tag_paths: ['/n'], example: null });
  await svix.eventType.delete(name);
  expect((await svix.eventType.get(name)).archived).toBe(true);
  expect(await svix.eventType.create({ name, description: 'Again' })).toMatchObject({ archived: false, schemas: null });
  expect(await refusal(svix.endpoint.sendExample(app, 'main', { eventType: name }))).toEqual([400, 'invalid_scheme']);
  await svix.eventType.delete(name, { expunge: true });
  expect(await refusal(svix.eventType.get(name))).toEqual([404, 'not_found']);
});

it.concurrent('leaves each key its rights, and logs who acted', async () => {
  const [{ app, application }, other] = [
    await withEndpoint(svix, receiver.at()),
    await withEndpoint(svix, receiver.at()),
  ];
  const withKey = async (key) => svixOf(surehook, (await api.ok('POST', '/v1/keys', key)).key);
  const withLink = async (access) =>
    svixOf(surehook, (await svix.authentication.appPortalAccess(application.id, access)).token);
  const [publisher, link, reader] = [
    await withKey({ role: 'publish', tenant_id: app }),
    await withLink({ sessionId: 'zoë' }),
    await withLink({ readOnly: true }),
  ];
  const message = { eventType: 'paid', payload: {} };
  await publisher.message.create(application.id, message);
  await link.endpoint.patch(app, 'main', { description: 'Mine' });
  expect((await reader.application.get(app)).id).toBe(application.id);
  for (const forbidden of [
    () => publisher.message.list(app),
    () => link.message.create(app, message),
    () => link.application.list(),
    () => link.application.delete(app),
    () => reader.endpoint.getSecret(app, 'main'),
  ]) {
    expect(await refusal(forbidden())).toEqual([403, 'insufficient access']);
  }
  for (const hidden of [
    () => publisher.message.create(other.app, message),
    () => link.endpoint.list(other.app),
    () => link.endpoint.get(app, other.endpoint.id),
  ]) {
    expect(await refusal(hidden())).toEqual([404, 'not_found']);
  }

  await link.authentication.logout();
  expect(await refusal(link.endpoint.list(app))).toEqual([401, 'authentication_failed']);
  await reader.endpoint.list(app);
  await svix.authentication.expireAll(app, {});
  expect(await refusal(reader.endpoint.list(app))).toEqual([401, 'authentication_failed']);
  expect(await api.list('/v1/activity', { tenant_id: app, actor: 'zoë' })).toMatchObject([
    { action: 'portal_link.ended' },
    { action: 'endpoint.updated', ip: '127.0.0.1' },
  ]);
});

it.concurrent("refuses in Svix's forms", async () => {
  const { app } = await withEndpoint(svix, receiver.at());
  const message = { eventType: 'paid', payload: {} };
  const at = `/app/${app}`;
  for (const [route, body, ...expected] of [
    ['POST /app', { name: '' }, 422, 'body.name'],
    ['POST /app', { name: 'A', uid: 'app_1' }, 422, 'body.uid'],
    ['POST /app', '{', 422, 'body'],
    [`PATCH ${at}`, { name: null }, 422, 'body.name'],
    [`POST ${at}/endpoint`, { url: 'ftp://localhost' }, 422, 'body.url'],
    [`POST ${at}/endpoint`, { url: receiver.url, secret: 'whsec_c2hvcnQ=' }, 422, 'body.secret'],
    [`POST ${at}/endpoint`, { url: receiver.url, channels: [] }, 422, 'body.channels'],
    [`POST ${at}/msg`, { ...message, payload: [] }, 422, 'body.payload'],
    [`POST ${at}/msg`, { ...message, eventType: 'a b' }, 422, 'body.eventType'],
    [`POST ${at}/msg`, { ...message, payload: { a: 'x'.repeat(2 ** 20) } }, 413, 'payload_too_large'],
    [`POST ${at}/msg`, { ...message, deliverAt: new Date() }, 501, 'not_implemented'],
    [`GET ${at}/msg?limit=251`, undefined, 422, 'query.limit'],
    [`GET ${at}/msg?before=soon`, undefined, 400, 'generic_error'],
    [`GET ${at}/msg/nothing`, undefined, 404, 'not_found'],
    ['GET /app/a%00b', undefined, 404, 'not_found'],
    [`GET ${at}/integration`, undefined, 501, 'not_implemented'],
    ['POST /stream', {}, 501, 'not_implemented'],
  ]) {
    const answer = await raw(route, body);
    expect([route, answer.status, answer.body.code ?? answer.body.detail[0].loc.join('.')]).toEqual([
      route,
      ...expected,
    ]);
  }
  const stranger = { authorization: '' };
  expect((await raw('GET /app', undefined, stranger)).body.code).toBe('authentication_failed');
  for (const route of ['GET /health', 'HEAD /health', 'GET /health/ping', 'HEAD /health/ping']) {
    expect((await raw(route, undefined, stranger)).status).toBeLessThan(300);
  }

  await api.ok('PATCH', `/v1/tenants/${app}`, { limits: { events_per_second: 0.001 } });
  const [, limited] = [await raw(`POST ${at}/msg`, message), await raw(`POST ${at}/msg`, message)];
  expect([limited.status, Number(limited.headers.get('retry-after')) > 0]).toEqual([429, true]);
});
