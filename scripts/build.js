// Brings a checkout up to date, doing only what is stale. It must run before anything is installed.
const { spawnSync } = require('node:child_process');
const { existsSync, readdirSync, readFileSync, statSync } = require('node:fs');
const { join } = require('node:path');

process.chdir(join(__dirname, '..'));

function run(what, command, ...args) {
  console.error(`${what}...`);
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  console.error(`${what} failed${error ? `: ${error.message}` : ''}`);
  process.exit(1);
}

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function isInstalled([name, version]) {
  const manifest = join('node_modules', name, 'package.json');
  return existsSync(manifest) && readJson(manifest).version.replace(/^v/, '') === version;
}

function isStale(output, ...sourceDirs) {
  if (!existsSync(output)) return true;
  const sources = sourceDirs.flatMap((dir) => readdirSync(dir, { recursive: true }).map((name) => join(dir, name)));
  return [...sources, 'package-lock.json'].some((path) => statSync(path).mtimeMs > statSync(output).mtimeMs);
}

const { dependencies, devDependencies } = readJson('package.json');
if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // npm passes its own flags down in the environment; during a global install they would send this one astray.
  run('Installing dependencies', 'npm', 'ci', '--ignore-scripts', '--include=dev', '--global=false', '--dry-run=false');
}
// Jest compiles the unit tests by itself.
if (process.argv.includes('--dependencies-only')) process.exit();
run('Compiling', 'node_modules/.bin/tsc', '-b');
if (existsSync('apps/portal/index.html') && isStale('dist/portal/index.html', 'apps/portal', 'libs/sdk/src')) {
  run('Building the portal', 'node_modules/.bin/vite', 'build', 'apps/portal', '--logLevel=warn');
}
