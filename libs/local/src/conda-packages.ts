import { join } from 'node:path';
import { Child } from './child';
import { installOnce } from './install-once';
import { CACHE_DIR, copiesOf } from './programs';

/** Where micromamba installs these packages. Under root, Postgres runs as a user who cannot reach root's cache. */
export function condaPrefix(packages: string[], isRoot = process.getuid?.() === 0): string {
  return join(isRoot ? '/usr/local/opt' : CACHE_DIR, `surehook-${packages.join('-').replace(/[^\w.]+/g, '-')}`);
}

/** The `bin` folder of conda-forge packages, such as `postgresql=18`. The first call installs them, which can take minutes. */
export async function condaBin(...packages: string[]): Promise<string> {
  const prefix = condaPrefix(packages);
  await installOnce(prefix, packages.join(', '), async () => {
    const [micromamba] = copiesOf('micromamba');
    if (!micromamba) throw new Error(`micromamba is needed to install ${packages.join(', ')}, and is not installed`);
    await new Child(micromamba, ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...packages]).succeeded();
  });
  return join(prefix, 'bin');
}
