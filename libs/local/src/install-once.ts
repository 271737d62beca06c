import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commandLineOf } from './pid-file';
import { step } from './progress';

/** Has `install` fill the folder `prefix`, unless an earlier call has. */
export async function installOnce(prefix: string, what: string, install: () => Promise<void>): Promise<void> {
  // A prefix cannot be built aside and then renamed, so a mark tells a whole one from an interrupted one.
  const mark = join(prefix, 'installed');
  if (existsSync(mark)) return;
  await alone(`${prefix}.lock`, async () => {
    if (existsSync(mark)) return;
    rmSync(prefix, { recursive: true, force: true });
    await step(`Installing ${what} (once)`, install);
    writeFileSync(mark, '');
  });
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
