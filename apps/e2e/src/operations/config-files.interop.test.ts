import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { condaBin, freePort, PACKAGE_ROOT } from '#surehook/local';
import { SERVICES } from '#surehook/testing';

let bin;
beforeAll(async () => {
  bin = await condaBin('docker-compose', 'actionlint', 'shellcheck', 'nginx');
}, 900_000);

const run = (tool, args, env = {}) =>
  execFileSync(tool, args, {
    cwd: PACKAGE_ROOT,
    encoding: 'utf8',
    env: { PATH: `${bin}:${process.env.PATH}`, ...env },
  });

it('has a compose file that docker-compose accepts, and that passes settings on from the shell', () => {
  const env = { SUREHOOK_RETRY_SCHEDULE: '1s,2s' };
  const { services } = JSON.parse(
    run('docker-compose', ['--env-file', '/dev/null', 'config', '--format', 'json'], env),
  );
  for (const name of SERVICES) {
    expect(services[name]).toMatchObject({ command: ['serve', name, '--no-migrate'], environment: env });
  }
  const hosts = Object.values(services).flatMap(({ ports = [] }) => ports.map(({ host_ip }) => host_ip));
  expect(new Set(hosts)).toEqual(new Set(['127.0.0.1']));
});

it('has a workflow that actionlint accepts, and a smoke test that shellcheck does', () => {
  expect(run('actionlint', ['.github/workflows/ci.yml'])).toBe('');
  expect(run('shellcheck', ['infra/docker/smoke-test.sh'])).toBe('');
});

it('has a gateway whose upstreams a current nginx accepts', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'surehook-gateway-'));
  cpSync(join(PACKAGE_ROOT, 'infra/gateway'), dir, { recursive: true });
  const file = join(dir, 'nginx.conf');
  // Even a test of the configuration opens its port and its pid file.
  const config = readFileSync(file, 'utf8').replace('listen 8080', `listen 127.0.0.1:${await freePort()}`);
  writeFileSync(file, `user root root;\n${config.replace('/tmp/', `${dir}/`)}`);
  try {
    expect(run('nginx', ['-T', '-q', '-e', 'stderr', '-c', file])).toContain('server ingest:8080 resolve;');
  } finally {
    rmSync(dir, { recursive: true });
  }
});
