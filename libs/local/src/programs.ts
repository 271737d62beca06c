import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const CACHE_DIR = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'surehook');

const OLDEST_POSTGRES = 15;
const OLDEST_JAVA = 17;

/** Folders whose children are installed packages, each with a `bin`, which installers leave off the PATH. */
const PACKAGE_ROOTS = ['/usr/lib/postgresql', '/opt/homebrew/opt', '/usr/local/opt', '/usr/lib/jvm', '/usr', CACHE_DIR];

/** Every copy of a program on this machine, the PATH's first. */
export function copiesOf(program: string): string[] {
  const packaged = PACKAGE_ROOTS.filter((root) => existsSync(root)).flatMap((root) =>
    readdirSync(root).map((name) => join(root, name, 'bin')),
  );
  return [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', ...packaged]
    .map((dir) => join(dir, program))
    .filter((path) => existsSync(path));
}

function majorVersion(program: string): number {
  const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return Number(/\d+/.exec(stdout ?? '')?.[0]);
}

/** The folder of `postgres` and `initdb`. Data opens only with the major version that made it. */
export function findPostgres(major?: number): string | undefined {
  const suits = (version: number): boolean => (major ? version === major : version >= OLDEST_POSTGRES);
  return copiesOf('postgres')
    .map((path) => dirname(realpathSync(path)))
    .find((dir) => existsSync(join(dir, 'initdb')) && suits(majorVersion(join(dir, 'postgres'))));
}

export function findJava(): string | undefined {
  return copiesOf('java').find((java) => majorVersion(java) >= OLDEST_JAVA);
}

export function requireJava(): string {
  const java = findJava();
  if (!java) throw new Error(`Java ${OLDEST_JAVA} or later is needed to run Kafka, and is not installed`);
  return java;
}

export function findMaven(): string | undefined {
  return copiesOf('mvn')[0];
}
