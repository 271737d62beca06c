import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, matchesGlob } from 'node:path';
import { Child, PACKAGE_ROOT } from '#surehook/local';
import { createInstall, eventually, startReceiver } from '#surehook/testing';
import { env } from './users-environment';

// Without a Docker engine: the Dockerfile's COPY and npm steps, with a folder for each stage's /app.
const dir = mkdtempSync(join(tmpdir(), 'surehook-image-'));
const [context, build, image] = ['context', 'build', 'image'].map((name) => join(dir, name));
const linesOf = (file) =>
  readFileSync(join(PACKAGE_ROOT, file), 'utf8')
    .split('\n')
    .filter((line) => /^[^#]/.test(line));
const shell = (cwd, script) => new Child('sh', ['-ec', script], { cwd, env }).succeeded();

function copyContext() {
  const covers = (pattern, file) => [pattern, `${pattern}/**`].some((glob) => matchesGlob(file, glob));
  const files = execFileSync('git', ['ls-files'], { cwd: PACKAGE_ROOT, encoding: 'utf8' }).trim().split('\n');
  const rules = linesOf('.dockerignore');
  const sent = files.filter((file) => rules.findLast((rule) => covers(rule.replace(/^!/, ''), file))?.startsWith('!'));
  execFileSync('cp', ['--parents', ...sent, context], { cwd: PACKAGE_ROOT });
}

async function copy(stage, words) {
  const from = words[0] === '--from=build' ? (path) => path.replace('/app', build) : (path) => `${context}/${path}`;
  const [target, ...sources] = words.filter((word) => !word.startsWith('--')).reverse();
  // A folder's contents are copied, not the folder.
  const copyOne = (path) => `if [ -d ${path} ]; then cp -a ${path}/. ${target}; else cp -a ${path} ${target}; fi`;
  await shell(stage, [`mkdir -p ${target}`, ...sources.map(from).map(copyOne)].join('\n'));
}

beforeAll(async () => {
  for (const folder of [context, build, image]) mkdirSync(folder);
  copyContext();
  let stage;
  for (const line of linesOf('infra/docker/Dockerfile')) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'FROM') stage = stage ? image : build;
    if (instruction === 'COPY') await copy(stage, words);
    if (instruction === 'RUN' && words[0] === 'npm') await shell(stage, words.join(' '));
  }
  rmSync(build, { recursive: true });
}, 1_200_000);

afterAll(() => rmSync(dir, { recursive: true }));

it('leaves the tools behind', () => {
  expect(['jest', 'vite', 'nx'].filter((name) => existsSync(join(image, 'node_modules', name)))).toEqual([]);
});

it('gives a tree that generates keys, delivers and serves the portal', async () => {
  const [install, receiver] = await Promise.all([createInstall(), startReceiver()]);
  await shell(image, `node infra/docker/generate-keys.js ${dir}`);
  const settings = {
    ...install.env,
    SUREHOOK_ENCRYPTION_KEYS: '',
    SUREHOOK_ENCRYPTION_KEYS_FILE: `${dir}/encryption_keys`,
  };
  const server = new Child(join(image, 'apps/cli/bin/surehook.js'), ['serve', 'all'], {
    cwd: image,
    env: { ...env, ...settings, NODE_ENV: 'production' },
  });
  try {
    await server.printed(/"serving"/);
    await eventually(() => install.api.ok('GET', '/readyz'));
    await install.api.createEndpoint({ tenant_id: 'acme', url: receiver.url });
    await receiver.requestFor((await install.api.publish({ tenant_id: 'acme' })).id);
    expect((await install.api.get('/portal/')).text).toContain('portal-settings');
    expect(await server.stop()).toBe(0);
  } finally {
    await server.stop('SIGKILL');
    await Promise.all([install.stop(), receiver.close()]);
  }
}, 240_000);
