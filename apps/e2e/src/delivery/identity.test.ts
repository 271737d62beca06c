import { keyPairFrom } from '#surehook/domain';
import { verifySignature } from '#surehook/sdk';
import { certify, eventually, listen, runCli, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { randomBytes, X509Certificate } from 'node:crypto';
import { createSecureServer } from 'node:http2';
import { subscribe } from './subscriber';

const root = certify('Root');
const issuing = certify('Issuing', { by: root });
const server = certify('bank', { by: issuing });
const [alice, bob] = ['alice', 'bob'].map((name) => certify(name, { by: issuing }));
const tlsOf = ({ cert, key }) => ({ cert: cert + issuing.cert, key, ca: root.cert });
// It lets anyone in and notes who came, which shows a borrowed socket or session where a refusal would not.
const asking = {
  ...server,
  cert: server.cert + issuing.cert,
  ca: root.cert,
  requestCert: true,
  rejectUnauthorized: false,
};
const nameOn = (socket) => socket.getPeerCertificate().subject?.CN ?? 'nobody';

let surehook, api, receiver, bank, operator;
beforeAll(async () => {
  const env = { SUREHOOK_RETRY_SCHEDULE: '1h', SUREHOOK_BREAKER_FAILURES: '0', SUREHOOK_LOG_LEVEL: 'info' };
  [surehook, receiver, bank] = await Promise.all([
    startSurehook({ env }),
    startReceiver(),
    startReceiver({ tls: asking }),
  ]);
  api = surehook.api;
  operator = receiver.at();
  await api.createEndpoint({ tenant_id: '_surehook', url: operator.url });
});
afterAll(() => Promise.all([surehook.stop(), receiver.close(), bank.close()]));

const arrival = async (shop) => shop.hook.requestFor((await shop.publish()).id);
const firstAttempt = async (shop) => {
  const event = await shop.publish();
  return eventually(async () => (await shop.delivery(event, {})).attempts[0] ?? false);
};
const refusal = async (fields) => {
  const { status, body } = await api.post('/v1/endpoints', { tenant_id: uniqueName(), url: bank.url, ...fields });
  return `${status} ${body.detail}`;
};

/** A token URL that issues `token-1`, `token-2` and so on. */
function issuer({ on = receiver, fields = {}, accepts = undefined } = {}) {
  let issued = 0;
  const script = on.at().answerWith((request, response) => {
    if (accepts && !accepts(request)) return response.writeHead(401).end('{"error":"invalid_client"}');
    response.end(JSON.stringify({ access_token: `bearer-token-${++issued}`, token_type: 'bearer', ...fields }));
  });
  const auth = { type: 'oauth2', token_url: script.url, client_id: 'shop:1', client_secret: 'p@ss +wörd&' };
  return { script, auth };
}

describe('ed25519', () => {
  const kinds = ({ headers }) => [headers['webhook-signature'].replace(/,\S+/g, ''), 'surehook-signature' in headers];
  const verifies = ({ body, headers }, ...keys) => keys.forEach((key) => verifySignature(body, headers, key));

  it.concurrent('signs with an imported key, and with both during a rotation', async () => {
    const pair = keyPairFrom(randomBytes(32));
    const shop = await subscribe(surehook, receiver.at(), { secret: `${pair.private_key}\r\n` });
    expect(shop.endpoint).toMatchObject({ signing: 'ed25519', public_key: pair.secret, secret: pair.secret });
    const first = await arrival(shop);
    expect(kinds(first)).toEqual(['v1a', false]);
    verifies(first, pair.secret);

    const { public_key, previous_secret } = await api.ok('POST', `${shop.path}/rotate-secret`, {});
    expect([previous_secret, (await api.ok('GET', shop.path)).public_key]).toEqual([pair.secret, public_key]);
    verifies(await arrival(shop), pair.secret, public_key);
    await api.ok('DELETE', `${shop.path}/previous-secret`);
    const last = await arrival(shop);
    verifies(last, public_key);
    expect(() => verifies(last, pair.secret)).toThrow('No signature matches');
  });

  it.concurrent('changes over with an overlap, and back to the secret that the receiver knows', async () => {
    const shop = await subscribe(surehook, receiver.at());
    const { public_key } = await api.ok('PATCH', shop.path, { signing: 'ed25519' });
    expect(await api.ok('PATCH', shop.path, { signing: 'ed25519' })).toMatchObject({ public_key });
    const both = await arrival(shop);
    expect(kinds(both)).toEqual(['v1 v1a', true]);
    verifies(both, shop.endpoint.secret, public_key);
    expect(await api.ok('PATCH', shop.path, { signing: 'hmac' })).toMatchObject({ public_key: null });
    expect(await api.ok('GET', `${shop.path}/secret`)).toMatchObject({
      secret: shop.endpoint.secret,
      previous_secret: public_key,
    });
  });

  it.concurrent('refuses by name what cannot sign so', async () => {
    const pair = keyPairFrom(randomBytes(32));
    const legacy_signature = { header: 'x-signature', encoding: 'hex' };
    expect(await refusal({ secret: pair.secret })).toMatch('400 secret: is a public key');
    expect(await refusal({ secret: 'whsk_c2hvcnQ=' })).toMatch('400 secret: must have an ed25519 seed');
    expect(await refusal({ secret: pair.private_key, signing: 'hmac' })).toMatch('400 secret: is an ed25519 key');
    expect(await refusal({ secret: 'hush', signing: 'ed25519' })).toMatch('400 secret: must be a private key');
    expect(await refusal({ legacy_signature, signing: 'ed25519' })).toMatch('400 signing: cannot be ed25519');
    const { path } = await subscribe(surehook, receiver.at(), { legacy_signature });
    expect((await api.post(`${path}/rotate-secret`, { signing: 'ed25519' })).status).toBe(400);
  });
});

describe('mutual TLS', () => {
  async function takeTurns(url, seen) {
    const fields = { alice: tlsOf(alice), bob: tlsOf(bob), nobody: { ca: issuing.cert }, stranger: undefined };
    const shops = {};
    for (const [name, tls] of Object.entries(fields)) shops[name] = await subscribe(surehook, { url }, { tls });
    for (let round = 0; round < 2; round++) {
      for (const name of ['alice', 'bob', 'nobody']) {
        const { id } = await shops[name].publish();
        expect(await eventually(() => seen.get(id) ?? false)).toBe(name);
      }
    }
    expect((await firstAttempt(shops.stranger)).error).toMatch(
      'TLS handshake failed: the certificate comes from an unknown',
    );
    await api.ok('PATCH', shops.alice.path, { tls: tlsOf(bob) });
    const { id } = await shops.alice.publish();
    expect(await eventually(() => seen.get(id) ?? false)).toBe('bob');
  }

  it.concurrent.each(['keep-alive', 'close'])(
    'shares no socket or session, with connection: %s',
    async (connection) => {
      const seen = new Map();
      const hook = bank.at().answerWith(({ headers, raw }, response) => {
        seen.set(headers['webhook-id'], nameOn(raw.socket));
        response.writeHead(204, { connection }).end();
      });
      // A host name of its own keeps the other test's idle sockets and sessions out of this one.
      await takeTurns(connection === 'close' ? hook.url.replace('127.0.0.1', 'localhost') : hook.url, seen);
    },
  );

  it.concurrent('shares no HTTP/2 session', async () => {
    const seen = new Map();
    const http2 = createSecureServer(asking, ({ headers, socket }, response) => {
      seen.set(headers['webhook-id'], nameOn(socket));
      response.end();
    });
    await takeTurns(`https://127.0.0.1:${await listen(http2)}/`, seen).finally(() => http2.close());
  });

  it.concurrent('refuses on saving a key that does not fit, and a URL with no TLS', async () => {
    expect(await refusal({ tls: { cert: alice.cert, key: bob.key } })).toBe(
      '400 tls.key: does not match the certificate',
    );
    expect(await refusal({ url: receiver.url, tls: tlsOf(alice) })).toBe(
      '400 tls: needs a URL that starts with https://',
    );
  });

  it.concurrent('tells of each certificate once before it expires', async () => {
    const [soon, next] = [5, 9].map((days) => certify('soon', { by: issuing, days }));
    const told = ({ endpoint }) =>
      operator.received.map(({ body }) => JSON.parse(body)).filter(({ data }) => data.endpoint_id === endpoint.id);
    const [shop, calm] = await Promise.all(
      [soon, alice].map((own) => subscribe(surehook, bank.at(), { tls: tlsOf(own) })),
    );
    const [first, second] = [soon, next].map(({ cert }) => new Date(new X509Certificate(cert).validTo).toISOString());
    expect(shop.endpoint.tls).toMatchObject({ subject: 'CN=soon', expires_at: first });
    await operator.until(() => told(shop).length > 0);
    // The pass that finds this other endpoint has passed over the first again.
    const other = await subscribe(surehook, bank.at(), { tls: { ca: next.cert } });
    await operator.until(() => told(other).length > 0);
    expect([shop, other, calm].flatMap(told).map(({ type, data }) => [type, data.certificate])).toEqual([
      ['certificate.expiring', { part: 'cert', subject: 'CN=soon', expires_at: first }],
      ['certificate.expiring', { part: 'ca', subject: 'CN=soon', expires_at: second }],
    ]);
  });
});

describe('OAuth2', () => {
  const tokensAt = (hook) => hook.received.map(({ headers }) => headers.authorization);

  it.concurrent('gets one token for concurrent attempts, and one more when they all meet a 401', async () => {
    const { script, auth } = issuer({ fields: { expires_in: '3600', id_token: 'x'.repeat(9000) } });
    const hook = receiver.at().answerWith(({ headers }, response) => {
      response.writeHead(headers.authorization === 'Bearer bearer-token-2' ? 204 : 401).end();
    });
    const shop = await subscribe(surehook, hook, { auth: { ...auth, scope: 'a b', audience: 'https://bank' } });
    for (const event of await shop.publishMany(12)) {
      expect((await shop.delivery(event, { status: 'succeeded' })).attempts).toHaveLength(1);
    }
    expect(script.received).toHaveLength(2);
    const [{ headers, body }] = script.received;
    expect(atob(headers.authorization.slice(6)).split(':').map(decodeURIComponent)).toEqual([
      auth.client_id,
      auth.client_secret,
    ]);
    expect(String(body)).toBe('grant_type=client_credentials&scope=a+b&audience=https%3A%2F%2Fbank');
  });

  it.concurrent('renews only once in an attempt, and keeps the token out of the log', async () => {
    const hook = receiver
      .at()
      .answerWith(({ headers }, response) => response.writeHead(401).end(`Bad: ${headers.authorization}`));
    const shop = await subscribe(surehook, hook, { auth: issuer().auth });
    expect(await firstAttempt(shop)).toMatchObject({ status_code: 401, response_body: 'Bad: Bearer [token]' });
    expect(tokensAt(hook)).toEqual(['Bearer bearer-token-1', 'Bearer bearer-token-2']);
  });

  it.concurrent('learns that a server takes the credentials in the body, and shows it the certificate', async () => {
    const accepts = ({ body, raw }) =>
      new URLSearchParams(String(body)).get('client_secret') === auth.client_secret && nameOn(raw.socket) === 'alice';
    const { script, auth } = issuer({ on: bank, accepts });
    const shop = await subscribe(surehook, bank.at().answerWith(401, 204), { auth, tls: tlsOf(alice) });
    expect(await firstAttempt(shop)).toMatchObject({ status_code: 204 });
    expect(script.received.map(({ headers }) => 'authorization' in headers)).toEqual([true, false, false]);
  });

  it.concurrent.each([
    ['Answered 500 Internal Server Error', 500],
    ['Answered 401 Unauthorized (invalid_client)', { status: 401, body: '{"error":"invalid_client"}' }],
    ['Answered 307, and redirects are not followed', { status: 307, headers: { location: '/elsewhere' } }],
    ['The answer has more than 64 KiB', { status: 200, body: ' '.repeat(1_000_000) }],
    ['Timeout: no answer within 2 s', 'hang'],
  ])('logs a failing token URL as such: %s', async (reason, answer) => {
    const { script, auth } = issuer();
    script.answerWith(answer);
    const shop = await subscribe(surehook, receiver.at(), { auth, timeout: answer === 'hang' ? '2s' : undefined });
    const error = `The OAuth2 token request to 127.0.0.1:${receiver.port} failed: ${reason}`;
    expect(await firstAttempt(shop)).toMatchObject({ status_code: null, response_body: null, error });
    expect(shop.hook.received).toEqual([]);
  });

  it.concurrent('refuses on saving what would clash with the token', async () => {
    const { auth } = issuer();
    expect(await refusal({ auth, headers: { Authorization: 'x' } })).toMatch('400 headers.Authorization');
    expect(await refusal({ auth, url: bank.url.replace('//', '//a:b@') })).toMatch('400 auth: cannot be combined');
    expect(await refusal({ auth: { ...auth, token_url: 'ftp://127.0.0.1/' } })).toMatch(
      '400 auth.token_url: the URL must use https',
    );
  });
});

it('shows none of it again, lets no support key change it, and moves it to a new encryption key', async () => {
  const pair = keyPairFrom(randomBytes(32));
  const { auth } = issuer({ on: bank });
  const fields = { secret: pair.private_key, tls: tlsOf(alice), auth: { ...auth, client_secret: uniqueName() } };
  const shop = await subscribe(surehook, bank.at(), fields);
  const rotation = () => api.post(`${shop.path}/rotate-secret`, {}, { 'idempotency-key': 'once' });
  const answers = [await rotation(), await rotation(), await api.get(shop.path), await api.get(`${shop.path}/secret`)];
  const activity = await api.list('/v1/activity', { endpoint_id: shop.endpoint.id });
  expect(activity.at(-1).changes).toMatchObject({
    tls: { after: { subject: 'CN=alice' } },
    'tls.key': { before: null },
  });

  const support = api.as((await api.ok('POST', '/v1/keys', { role: 'support' })).key);
  for (const change of [{ tls: null }, { auth: null }, { signing: 'hmac' }]) {
    expect((await support.patch(shop.path, change)).status).toBe(403);
  }

  const next = randomBytes(32).toString('base64');
  const keys = `${next},${surehook.env.SUREHOOK_ENCRYPTION_KEYS}`;
  expect(await runCli(['rotate-keys'], { ...surehook.env, SUREHOOK_ENCRYPTION_KEYS: keys })).toMatchObject({ code: 0 });
  const stored = await surehook.sql('SELECT * FROM surehook_control.endpoints');
  const shown = JSON.stringify([shop.endpoint, answers, activity, stored, surehook.logs]);
  for (const secret of ['whsk_', alice.key.split('\n')[2], fields.auth.client_secret, 'bearer-token']) {
    expect(shown).not.toContain(secret);
  }
});
