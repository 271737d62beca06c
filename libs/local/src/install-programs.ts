import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { KAFKA_POM } from './kafka';
import { jarsDir } from './maven-jars';
import { CACHE_DIR, copiesOf, findJava, findMaven, findPostgres } from './programs';

export type Program = 'Postgres' | 'Java' | 'Maven';

const PACKAGES: Record<string, Record<Program, string>> = {
  'apt-get': { Postgres: 'postgresql', Java: 'default-jre-headless', Maven: 'maven' },
  brew: { Postgres: 'postgresql@17', Java: 'openjdk@21', Maven: 'maven' },
  micromamba: { Postgres: 'postgresql', Java: 'openjdk', Maven: 'maven' },
};

export function missingPrograms(): Program[] {
  const present = { Postgres: findPostgres(), Java: findJava(), Maven: existsSync(jarsDir(KAFKA_POM)) || findMaven() };
  return (Object.keys(present) as Program[]).filter((program) => !present[program]);
}

export function installCommand(installer: string, programs: Program[], isRoot: boolean): string {
  const packages = programs.map((program) => PACKAGES[installer]![program]).join(' ');
  if (installer === 'brew') return `brew install ${packages}`;
  if (installer === 'micromamba') {
    // Under root, Postgres runs as a user who cannot reach root's cache.
    const parent = isRoot ? '/usr/local/opt' : CACHE_DIR;
    const prefix = join(parent, `surehook-${programs.join('-').toLowerCase()}`).replaceAll("'", "'\\''");
    return `micromamba create -y -p '${prefix}' -c conda-forge ${packages}`;
  }
  const apt = isRoot ? 'apt-get' : 'sudo apt-get';
  return `${apt} update && ${apt} install -y --no-install-recommends ${packages}`;
}

/** Installs through the machine's package manager, or throws with the command that would. */
export async function installPrograms(programs: Program[]): Promise<void> {
  const need = `Surehook needs ${programs.join(' and ')} here (Postgres 15 or later, Java 17 or later, Maven)`;
  const installer = Object.keys(PACKAGES).find((name) => copiesOf(name).length > 0);
  if (!installer) throw new Error(`${need}, or a Docker engine. Found no apt, Homebrew or micromamba to install with.`);

  const command = installCommand(installer, programs, process.getuid?.() === 0);
  // With no terminal there is nobody to ask, and nobody to type a password for sudo.
  const allowed = process.stdin.isTTY ? await confirm(`${need}. Run\n  ${command}\nnow?`) : !command.startsWith('sudo');
  if (allowed) {
    process.stderr.write(`Running ${command}\n`);
    const env = { DEBIAN_FRONTEND: 'noninteractive', ...process.env };
    spawnSync(command, { shell: true, stdio: ['inherit', 2, 2], env });
  }
  if (missingPrograms().length > 0) throw new Error(`${need}, or a Docker engine. Install them with:\n  ${command}`);
}

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  return /^(y|yes|)$/i.test((await terminal.question(`${question} [Y/n] `).finally(() => terminal.close())).trim());
}
