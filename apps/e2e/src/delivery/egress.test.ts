import { listen, selfSigned, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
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
};

let resolver, plain, outside, secure, env;
beforeAll(async () => {
  [resolver, plain, outside] = await Promise.all([
    startStubResolver(NAMES),
    startReceiver(),
    startReceiver({ host: '127.0.0.2' }),
  ]);
  secure = {};
  for (const [name, tls] of Object.entries(certificates)) secure[name] = await startReceiver({ tls });
  env = {
    SUREHOOK_EGRESS_ALLOW: '127.0.0.1/32,::1/128',
    SUREHOOK_EGRESS_DNS: resolver.address,
    SUREHOOK_EGRESS_CA: ['valid', 'expired', 'misnamed'].map((name) => certificates[name].cert).join('\n'),
  };
});
afterAll(() => Promise.all([resolver, plain, outside, ...Object.values(secure)].map((server) => server.close())));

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
    ['expired', 'TLS handshake failed: the certificate has expired'],
    ['misnamed', 'TLS handshake failed: the certificate is for another host name'],
    ['unknown', 'TLS handshake failed: the certificate is self-signed'],
  ])('meets a certificate that is %s', async (name, expected) => {
    const { error } = await attemptAt(install(), `https://hooks.test:${secure[name].port}/`);
    expect(error).toBe(expected);
    expect(secure[name].received.length > 0).toBe(expected === null);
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
