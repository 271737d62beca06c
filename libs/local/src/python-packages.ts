import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Child } from './child';
import { installOnce } from './install-once';
import { CACHE_DIR } from './programs';

/** The `bin` folder of a virtual environment that has what a requirements file lists. The first call installs it. */
export async function pythonBin(requirements: string): Promise<string> {
  const prefix = join(CACHE_DIR, `python-${hash('sha256', readFileSync(requirements)).slice(0, 12)}`);
  await installOnce(prefix, basename(requirements), async () => {
    await new Child('python3', ['-m', 'venv', prefix]).succeeded();
    await new Child(join(prefix, 'bin/pip'), ['install', '-q', '--no-compile', '-r', requirements]).succeeded();
  });
  return join(prefix, 'bin');
}
