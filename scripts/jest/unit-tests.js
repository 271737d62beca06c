// A unit test is a plain `*.test.ts` whose imports never lead to a way of starting a program or reaching a server.
// The imports decide, so there is no list to keep and no name to get wrong.
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const ROOT = join(__dirname, '../..');
const HARNESS = /^libs\/(testing|local)\//;
const IMPORT = /^(?:import|export) (?!type )(?:[^;']* from )?'([^']+)'/gm;

function resolveImport(specifier, importer) {
  const path = specifier.startsWith('.')
    ? join(dirname(importer), specifier)
    : specifier
        .replace(/^#surehook\/(.*)/, 'libs/$1/src')
        .replace(/^#schema\/(.*)/, 'apps/$1/src/schema')
        .replace(/^#apps\/(.*)/, 'apps/$1/src');
  return [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`].find((file) => existsSync(join(ROOT, file)));
}

const imports = new Map();

function importsOf(file) {
  if (!imports.has(file)) {
    const specifiers = [...readFileSync(join(ROOT, file), 'utf8').matchAll(IMPORT)].map((match) => match[1]);
    imports.set(
      file,
      specifiers.map((specifier) => resolveImport(specifier, file) ?? specifier),
    );
  }
  return imports.get(file);
}

function standsAlone(test) {
  // A set's loop also visits what is added during it.
  const reached = new Set([test]);
  for (const name of reached) {
    if (HARNESS.test(name) || name === 'node:child_process') return false;
    if (/\.tsx?$/.test(name)) for (const imported of importsOf(name)) reached.add(imported);
  }
  return true;
}

/** Paths from the repository's root. */
function unitTests() {
  return ['apps', 'libs', 'tools']
    .flatMap((dir) => readdirSync(join(ROOT, dir), { recursive: true }).map((name) => join(dir, name)))
    .filter((path) => /(?<!\.slow|\.interop)\.test\.ts$/.test(path) && !path.includes('node_modules'))
    .filter(standsAlone);
}

module.exports = { unitTests };
