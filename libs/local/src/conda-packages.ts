import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Child } from './child';
import { commandLineOf } from './pid-file';
import { CACHE_DIR, copiesOf } from './programs';
import { step } from './progress';

/** Where micromamba installs these packages. Under root, Postgres runs as a user who cannot reach root's cache. */
export function condaPrefix(packages: string[], isRoot = process.getuid?.() === 0): string {
  return join(isRoot ? '/usr/local/opt' : CACHE_DIR, `surehook-${packages.join('-').replace(/[^\w.]+/g, '-')}`);
}

/** The `bin` folder of conda-forge packages, such as `postgresql=18`. The first call installs them, which can take minutes. */
export async function condaBin(...packages: string[]): Promise<string> {
  const prefix = condaPrefix(packages);
  // A prefix cannot be built aside and then renamed, so a mark tells a whole one from an interrupted one.
  const mark = join(prefix, 'installed');
  if (existsSync(mark)) return join(prefix, 'bin');

  const [micromamba] = copiesOf('micromamba');
  if (!micromamba) throw new Error(`micromamba is needed to install ${packages.join(', ')}, and is not installed`);
  await alone(`${prefix}.lock`, async () => {
    if (existsSync(mark)) return;
    rmSync(prefix, { recursive: true, force: true });
    const args = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages];
    await step(`Installing ${packages.join(', ')} (once)`, () => new Child(micromamba, args).succeeded());
    writeFileSync(mark, '');
  });
  return join(prefix, 'bin');
}

/** Runs `work` while no other process does. Test files run side by side, and two may ask for one package. */
async function alone(lock: string, work: () => Promise<void>): Promise<void> {
  mkdirSync(dirname(lock), { recursive: true });
  while (!take(lock)) await sleep(200);
  await work().finally(() => rmSync(lock, { force: true }));
}

function take(lock: string): boolean {
  try {
    const holder = existsSync(lock) && Number(readFileSync(lock, 'utf8'));
    if (holder && !commandLineOf(holder)) rmSync(lock);
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' || (code === 'ENOENT' && existsSync(dirname(lock)))) return false;
    throw error;
  }
}
