import { listen, selfSigned, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import * as http2 from 'node:http2';
import { connect, createServer as createTcpServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createServer as createTlsServer } from 'node:tls';
import { startStubResolver } from './stub-resolver';
import { subscribe } from './subscriber';

const NAMES = {
  ...Object.fromEntries(
    ['receiver', 'my_app.test', 'xn--bcher-kva.test', 'hooks.test'].map((name) => [name, '127.0.0.1']),
  ),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`silent${n}.test`, 'hang'])),
  'outside.test': '127.0.0.2',
};

/** Signs the certificate again, to end in this very second. */
function expired({ key, cert }) {
  const folder = mkdtempSync(join(tmpdir(), 'expired-'));
  writeFileSync(join(folder, 'key'), key);
  const again = execFileSync('openssl', ['x509', '-signkey', 'key', '-days', '0'], {
    cwd: folder,
    input: cert,
    encoding: 'utf8',
  });
  rmSync(folder, { recursive: true });
  return { key, cert: again };
}

const certificates = {
  valid: selfSigned('DNS:hooks.test'),
  expired: expired(selfSigned('DNS:hooks.test')),
  misnamed: selfSigned('DNS:other.test'),
  unknown: selfSigned('DNS:hooks.test'),
  extra: selfSigned('DNS:hooks.test'),
};
const extraCaFile = join(tmpdir(), `${uniqueName()}.pem`);
const servers = [];

function urlOf(server, scheme = 'https') {
  servers.push(server);
  return listen(server).then((port) => `${scheme}://hooks.test:${port}/h?k=1`);
}

let resolver, plain, outside, secure, env;
beforeAll(async () => {
  [resolver, plain, outside] = await Promise.all([
    startStubResolver(NAMES),
    startReceiver(),
    startReceiver({ host: '127.0.0.2' }),
  ]);
  secure = {};
  for (const [name, tls] of Object.entries(certificates)) secure[name] = await startReceiver({ tls });
  writeFileSync(extraCaFile, certificates.extra.cert);
  env = {
    NODE_EXTRA_CA_CERTS: extraCaFile,
    SUREHOOK_EGRESS_ALLOW: '127.0.0.1/32,::1/128',
    SUREHOOK_EGRESS_DNS: resolver.address,
    SUREHOOK_EGRESS_CA: ['valid', 'expired', 'misnamed'].map((name) => certificates[name].cert).join('\n'),
  };
});
afterAll(() => Promise.all([resolver, plain, outside, ...Object.values(secure)].map((server) => server.close())));
afterAll(() => {
  for (const server of servers) server.close();
  rmSync(extraCaFile);
});

async function attemptAt(surehook, url) {
  const { publish, delivery } = await subscribe(surehook, { url });
  const event = await publish();
  return { id: event.id, ...(await delivery(event, { attempt_count: 1 })).attempts[0] };
}

function guardAndTlsHold(install) {
  it.concurrent.each(['http', 'https'])(
    'blocks a name that resolves outside the allow list, over %s',
    async (scheme) => {
      const { error } = await attemptAt(install(), `${scheme}://outside.test:${outside.port}/`);
      expect(error).toMatch(/^Blocked address: 127.0.0.2 is not a public address/);
      expect(outside.received).toEqual([]);
    },
  );

  it.concurrent.each([
    ['valid', null],
    ['extra', null],
    ['expired', 'TLS handshake failed: the certificate has expired'],
    ['misnamed', 'TLS handshake failed: the certificate is for another host name'],
    ['unknown', 'TLS handshake failed: the certificate is self-signed'],
  ])('meets a certificate that is %s', async (name, expected) => {
    const { error } = await attemptAt(install(), `https://hooks.test:${secure[name].port}/`);
    expect(error).toBe(expected);
    expect(secure[name].received.length > 0).toBe(expected === null);
  });

  it.concurrent.each([
    ['2.0', 'only HTTP/2', 'https', (handle) => http2.createSecureServer(certificates.valid, handle)],
    ['2.0', 'only HTTP/2, with no TLS', 'http', (handle) => http2.createServer(handle)],
    ['1.1', 'both', 'https', (handle) => http2.createSecureServer({ ...certificates.valid, allowHTTP1: true }, handle)],
  ])('speaks HTTP/%s to a receiver that speaks %s', async (version, _, scheme, serve) => {
    const received = [];
    const server = serve(async (request, response) => {
      const { httpVersion, url, headers } = request;
      received.push({ httpVersion, url, id: headers['webhook-id'], body: JSON.parse(await buffer(request)) });
      // As nginx does after a number of requests.
      if (received.length === 2) request.stream?.session.close();
      response.end('ok');
    });
    const { publish, delivery } = await subscribe(install(), { url: await urlOf(server, scheme) });
    for (const data of [1, 'x'.repeat(500_000), 3]) {
      const { id } = await publish({ data });
      const { attempts } = await delivery({ id }, { attempt_count: 1 });
      expect(attempts).toMatchObject([{ error: null, status_code: 200, response_body: 'ok' }]);
      expect(received.at(-1)).toMatchObject({ httpVersion: version, url: '/h?k=1', id, body: { data } });
    }
    expect(received).toHaveLength(3);
  });
}

describe('with no proxy', () => {
  let surehook;
  beforeAll(async () => void (surehook = await startSurehook({ env })));
  afterAll(() => surehook.stop());

  guardAndTlsHold(() => surehook);

  it.concurrent.each([
    ...['127.0.0.1', 'localhost', 'receiver', 'my_app.test'].map((host) => [host, host]),
    ['bücher.test', 'xn--bcher-kva.test'],
  ])('delivers to %s, with that Host and the very request target', async (host, sent) => {
    const target = '/h?sp=%2Fa%2Fb&sig=x%2By%3D&k=1&k=2&flag';
    const { id } = await attemptAt(surehook, `http://${host}:${plain.port}${target}`);
    expect(await plain.requestFor(id)).toMatchObject({ target, headers: { host: `${sent}:${plain.port}` } });
  });

  it.concurrent('delivers to a TLS server that names no protocol', async () => {
    const answer = (socket) =>
      socket.on('error', () => undefined).once('data', () => socket.end('HTTP/1.1 204\r\n\r\n'));
    const url = await urlOf(createTlsServer(certificates.valid, answer));
    expect(await attemptAt(surehook, url)).toMatchObject({ status_code: 204 });
  });

  const manyHeaders = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`x-${n}`, 'x'.repeat(100)]));

  it.concurrent.each([
    [null, (stream) => stream.respond({ ':status': 200, ...manyHeaders }, { endStream: true })],
    [null, (stream) => stream.respond({ ':status': 200 })],
    ['Answered 500 Internal Server Error', (stream) => stream.respond({ ':status': 500 }, { endStream: true })],
    ['Connection failed: the HTTP/2 request was reset with no answer', (stream) => stream.close(2)],
    ['Connection failed: the request was closed with no answer', (stream) => stream.close(8)],
    [expect.stringMatching(/^Connection failed: .* no answer/), (stream) => stream.session.destroy()],
  ])('says what came of an HTTP/2 request (%#)', async (error, answer) => {
    const server = http2.createSecureServer(certificates.valid);
    server.on('stream', (stream) => answer(stream.on('error', () => undefined)));
    expect(await attemptAt(surehook, await urlOf(server))).toMatchObject({ error });
  });

  const tlsWith = (options) => () => createTlsServer({ ...certificates.valid, ...options });
  const sending = (bytes) => () =>
    createTcpServer((socket) => socket.on('error', () => undefined).once('data', () => socket.end(bytes)));

  it.concurrent.each([
    ['the server does not speak TLS on this port', sending('HTTP/1.1 400 Bad Request\r\n\r\n')],
    ['the server ended the TLS connection', sending(Buffer.from('15030300020250', 'hex'))],
    ['the server did not keep to the TLS protocol', sending(Buffer.from('160303000463000000', 'hex'))],
    ['the server offers neither TLS 1.2 nor TLS 1.3', tlsWith({ minVersion: 'TLSv1', maxVersion: 'TLSv1.1' })],
    ['the server offers neither HTTP/1.1 nor HTTP/2', tlsWith({ ALPNProtocols: ['imap'] })],
    ['the server asks for a client certificate', tlsWith({ requestCert: true, ALPNProtocols: ['http/1.1'] })],
    [
      'the server shares no cipher with Surehook, or asks for a client certificate',
      tlsWith({ requestCert: true, maxVersion: 'TLSv1.2' }),
    ],
  ])('says in plain words that %s', async (words, serve) => {
    expect((await attemptAt(surehook, await urlOf(serve()))).error).toBe(`TLS handshake failed: ${words}`);
  });

  it.concurrent('delivers to [::1]', async () => {
    const six = await startReceiver({ host: '::1' });
    const { id } = await attemptAt(surehook, six.url);
    expect((await six.requestFor(id)).headers.host).toBe(`[::1]:${six.port}`);
    await six.close();
  });

  it.concurrent("sends a URL's credentials as Basic auth, and shows the password nowhere", async () => {
    const hook = plain.at().answerWith(500);
    const attempt = await attemptAt(surehook, hook.url.replace('//', '//u:s3cr%40t@'));
    expect(hook.received[0].headers.authorization).toBe(`Basic ${btoa('u:s3cr@t')}`);
    const endpoints = await surehook.sql('SELECT * FROM surehook.endpoints');
    expect(JSON.stringify([attempt, endpoints, surehook.logs])).not.toContain('s3cr');
  });

  it.concurrent.each(['127.0.0.2', '2130706434', '0x7f.2', '[::ffff:127.0.0.2]'])(
    'refuses to register %s',
    async (host) => {
      const { body } = await surehook.api.post('/v1/endpoints', { tenant_id: uniqueName(), url: `https://${host}/` });
      expect(body).toMatchObject({ status: 400, errors: [{ path: 'url' }] });
    },
  );

  it.concurrent('names a DNS failure, and is not held up by names that hang', async () => {
    const silent = [1, 2, 3, 4, 5, 6].map((n) => attemptAt(surehook, `https://silent${n}.test/`));
    const unknown = await attemptAt(surehook, 'https://nowhere.test/');
    expect(unknown.error).toBe('DNS lookup failed: no such host');
    expect(unknown.duration_ms).toBeLessThan(1900);
    for (const { error } of await Promise.all(silent))
      expect(error).toBe('DNS lookup failed: the name server did not answer');
  });
});

describe('through a proxy', () => {
  let surehook;
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url, headers }, client) => {
    tunnels.push({ url, authorization: headers['proxy-authorization'] });
    const [host, port] = url.split(':');
    if (port === String(proxy.address().port)) return client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, connect(port, host), client, () => undefined);
  });
  beforeAll(async () => {
    surehook = await startSurehook({
      env: { ...env, SUREHOOK_EGRESS_PROXY: `http://u:p@127.0.0.1:${await listen(proxy)}` },
    });
  });
  afterAll(() => Promise.all([surehook.stop(), proxy.close()]));

  guardAndTlsHold(() => surehook);

  it.concurrent('tunnels to the vetted address, not to the name', async () => {
    const { id } = await attemptAt(surehook, `http://hooks.test:${plain.port}/`);
    expect((await plain.requestFor(id)).headers.host).toBe(`hooks.test:${plain.port}`);
    expect(tunnels).toContainEqual({ url: `127.0.0.1:${plain.port}`, authorization: `Basic ${btoa('u:p')}` });
  });

  it.concurrent('says when the proxy refuses', async () => {
    const { error } = await attemptAt(surehook, `http://hooks.test:${proxy.address().port}/`);
    expect(error).toBe('Connection failed: the egress proxy answered 403');
  });
});
