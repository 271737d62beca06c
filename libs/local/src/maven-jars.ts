import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { Child } from './child';
import { CACHE_DIR, findMaven, requireJava } from './programs';

const COPY_DEPENDENCIES = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';

/** Where a pom's jars are cached. The name follows the pom's content, so a new version is fetched afresh. */
export function jarsDir(pom: string): string {
  return join(CACHE_DIR, `jars-${createHash('sha256').update(readFileSync(pom)).digest('hex').slice(0, 12)}`);
}

/** The class path of a pom's dependencies, which Maven resolves on first use. */
export async function resolveJars(pom: string): Promise<string> {
  const dir = jarsDir(pom);
  if (!existsSync(dir)) await download(pom, dir);
  return join(dir, '*');
}

async function download(pom: string, dir: string): Promise<void> {
  const maven = findMaven();
  if (!maven) throw new Error(`Maven is needed to fetch the jars of ${pom}, and is not installed`);
  mkdirSync(CACHE_DIR, { recursive: true });
  const draft = mkdtempSync(`${dir}-`);
  try {
    const args = ['-q', '-B', '-f', pom, COPY_DEPENDENCIES, `-DoutputDirectory=${draft}`];
    // Homebrew and micromamba leave their Java off the PATH.
    const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${dirname(requireJava())}` };
    await new Child(maven, args, { env }).succeeded();
    // Another process may have finished the same download meanwhile.
    if (!existsSync(dir)) renameSync(draft, dir);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
