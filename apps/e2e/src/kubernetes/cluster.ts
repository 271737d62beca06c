import { execFile } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Child, condaBin, freePort } from '#surehook/local';
import { eventually } from '#surehook/testing';

/** A real API server on loopback, with no node and no controller. */
export async function startCluster() {
  const bin = await condaBin('kubernetes-server', 'etcd', 'kubernetes-helm', 'kubernetes-client');
  const dir = mkdtempSync(join(tmpdir(), 'surehook-cluster-'));
  const [etcd, peers] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const [port, token] = [await freePort(), randomUUID()];
  const files = {
    key: generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
    tokens: `${token},admin,1,system:masters`,
    config: JSON.stringify({
      clusters: [{ name: 'test', cluster: { server: `https://127.0.0.1:${port}`, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      'current-context': 'test',
    }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text, { mode: 0o600 });

  const options = { cwd: dir, env: { HOME: dir, KUBECONFIG: join(dir, 'config') }, maxBuffer: 2 ** 26 };
  const start = (name, flags) =>
    new Child(
      join(bin, name),
      Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      options,
    );
  const servers = [
    start('etcd', { 'listen-client-urls': etcd, 'advertise-client-urls': etcd, 'listen-peer-urls': peers }),
    start('kube-apiserver', {
      'etcd-servers': etcd,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'endpoint-reconciler-type': 'none',
      'cert-dir': 'certs',
      'token-auth-file': 'tokens',
      'service-cluster-ip-range': '10.96.0.0/24',
      'service-account-key-file': 'key',
      'service-account-signing-key-file': 'key',
      'service-account-issuer': 'https://127.0.0.1',
    }),
  ];

  async function run(name, args, input = '') {
    const running = promisify(execFile)(join(bin, name), args, options);
    running.child.stdin.on('error', () => {}).end(input);
    return (await running).stdout;
  }
  const kubectl = (...args) => run('kubectl', args);
  await eventually(() => kubectl('get', '--raw=/readyz'), 120_000);
  return {
    dir,
    kubectl,
    helm: (args, values) => run('helm', [...args, '--values=-'], JSON.stringify(values)),
    create: (object, ...flags) => run('kubectl', ['create', '--filename=-', ...flags], JSON.stringify(object)),
    get: async (...what) => JSON.parse(await kubectl('get', ...what, '--output=json')),
    async stop() {
      await Promise.all(servers.map((server) => server.stop('SIGKILL')));
      rmSync(dir, { recursive: true });
    },
  };
}
