import { Child, PACKAGE_ROOT } from '#surehook/local';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

// Inside this checkout, so that Node finds our node_modules for a release that has none of its own.
const BUILDS = join(PACKAGE_ROOT, 'dist/releases');

/** A built checkout of a commit, without the portal. It is built from this repository's history, once. */
export async function buildRelease(commit: string): Promise<string> {
  const checkout = join(BUILDS, commit);
  if (existsSync(checkout) && hasDependencies(checkout)) return checkout;

  mkdirSync(BUILDS, { recursive: true });
  const draft = mkdtempSync(`${checkout}-`);
  const run = (command: string, ...args: string[]): Promise<void> =>
    new Child(command, args, { cwd: draft }).succeeded();
  try {
    await run('git', '-C', PACKAGE_ROOT, 'archive', '-o', join(draft, 'source.tar'), commit).catch((cause) => {
      throw new Error(`Cannot read commit ${commit}. In a shallow clone, run \`git fetch --unshallow\``, { cause });
    });
    await run('tar', '-xf', 'source.tar');
    rmSync(join(draft, 'source.tar'));
    if (!hasDependencies(draft)) await run('npm', 'ci', '--ignore-scripts', '--include=dev');
    await run(join(modulesOf(draft), '.bin/tsc'), '--noCheck');
    rmSync(checkout, { recursive: true, force: true });
    renameSync(draft, checkout);
    return checkout;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function modulesOf(checkout: string): string {
  return join(existsSync(join(checkout, 'node_modules')) ? checkout : PACKAGE_ROOT, 'node_modules');
}

/** Whether it would run on the very versions that it names. */
function hasDependencies(checkout: string): boolean {
  const manifestIn = (dir: string): { version?: string; dependencies?: Record<string, string> } =>
    existsSync(dir) ? JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')) : {};
  return Object.entries(manifestIn(checkout).dependencies!).every(
    ([name, version]) => manifestIn(join(modulesOf(checkout), name)).version?.replace(/^v/, '') === version,
  );
}
