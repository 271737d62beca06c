import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child, freePort, PACKAGE_ROOT } from '#surehook/local';
import { ApiClient } from '#surehook/testing';
import { env } from './users-environment';

// Both installs are of the last commit, from a clone that has never been built.
const dir = mkdtempSync(join(tmpdir(), 'surehook-package-'));
const npm = (cwd, ...args) => new Child('npm', args, { cwd, env }).succeeded();

afterAll(() => rmSync(dir, { recursive: true }));

async function packed() {
  execFileSync('git', ['clone', '-q', PACKAGE_ROOT, join(dir, 'clone')]);
  await npm(join(dir, 'clone'), 'pack', '--pack-destination', dir);
  return join(
    dir,
    readdirSync(dir).find((name) => name.endsWith('.tgz')),
  );
}

describe.each([
  ['tarball', packed],
  ['git-url', async () => `git+file://${PACKAGE_ROOT}`],
])('installed from a %s', (name, source) => {
  const cwd = join(dir, name);
  const surehook = (...args) => new Child(join(cwd, 'bin/surehook'), args, { cwd, env });

  beforeAll(async () => {
    mkdirSync(cwd);
    await npm(cwd, 'install', '--global', '--install-links', '--prefix', cwd, await source());
  }, 1_200_000);

  it('holds neither the tests nor the tools', () => {
    for (const path of ['dist/libs/testing', 'dist/tools', 'apps/e2e', 'node_modules/jest']) {
      expect([path, existsSync(join(cwd, 'lib/node_modules/surehook', path))]).toEqual([path, false]);
    }
  });

  it('runs the demo', async () => {
    const demo = surehook('demo');
    expect([await demo.exited, demo.output]).toEqual([0, expect.stringMatching(/replay/i)]);
  }, 400_000);

  it('runs `dev`, portal included', async () => {
    const port = await freePort();
    const dev = surehook('dev', '--port', String(port));
    try {
      await dev.printed(/signature verified[^]*^curl /m);
      const site = new ApiClient(`http://127.0.0.1:${port}`);
      const [script] = /assets\/[\w-]+\.js/.exec((await site.get('/portal/')).text);
      for (const path of [`/portal/${script}`, '/docs']) expect((await site.get(path)).status).toBe(200);
    } finally {
      await dev.stop();
    }
  }, 400_000);
});
