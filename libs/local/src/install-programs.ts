import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { condaPrefix } from './conda-packages';
import { KAFKA_POM } from './kafka';
import { jarsDir } from './maven-jars';
import { copiesOf, findJava, findMaven, findPostgres } from './programs';

const INSTALLERS = ['apt-get', 'brew', 'micromamba'] as const;
type Installer = (typeof INSTALLERS)[number];

/** A program, and the package that holds it for each installer that has one. */
export interface Program extends Partial<Record<Installer, string>> {
  name: string;
  /** Without this, a command called `name` is looked for. */
  isInstalled?(): unknown;
}

/** Tells whether a recorded process still runs. Slim images lack it. */
export const PS: Program = { name: 'ps', 'apt-get': 'procps' };

/** What it takes to run Postgres and Kafka. */
export const SERVER_PROGRAMS: Program[] = [
  {
    name: 'Postgres 15 or later',
    isInstalled: () => findPostgres(),
    'apt-get': 'postgresql',
    brew: 'postgresql@17',
    micromamba: 'postgresql',
  },
  {
    name: 'Java 17 or later',
    isInstalled: findJava,
    'apt-get': 'default-jre-headless',
    brew: 'openjdk@21',
    micromamba: 'openjdk',
  },
  {
    name: 'Maven',
    isInstalled: () => existsSync(jarsDir(KAFKA_POM)) || findMaven(),
    'apt-get': 'maven',
    brew: 'maven',
    micromamba: 'maven',
  },
];

export function missingOf(programs: Program[]): Program[] {
  return programs.filter(({ name, isInstalled }) => !(isInstalled ? isInstalled() : copiesOf(name).length > 0));
}

/** One command for those of the programs that this installer has. */
export function installCommand(installer: Installer, programs: Program[], isRoot: boolean): string | undefined {
  const packages = [...new Set(programs.flatMap((program) => program[installer] ?? []))];
  if (packages.length === 0) return undefined;
  if (installer === 'brew') return `brew install ${packages.join(' ')}`;
  if (installer === 'micromamba') {
    const prefix = condaPrefix(packages, isRoot).replaceAll("'", "'\\''");
    return `micromamba create -y -p '${prefix}' -c conda-forge ${packages.join(' ')}`;
  }
  const apt = isRoot ? 'apt-get' : 'sudo apt-get';
  return `${apt} update && ${apt} install -y --no-install-recommends ${packages.join(' ')}`;
}

/** Installs the missing ones through the machine's package manager, or throws with the command that would. */
export async function installPrograms(programs: Program[], alternative?: string): Promise<void> {
  const need = (): string => {
    const names = missingOf(programs).map(({ name }) => name);
    return `Surehook needs ${new Intl.ListFormat('en').format(names)} here`;
  };
  const failure = (cure: string): Error => new Error(`${need()}${alternative ? `, or ${alternative}` : ''}. ${cure}`);

  const missing = missingOf(programs);
  if (missing.length === 0) return;
  const installer = INSTALLERS.find((name) => copiesOf(name).length > 0);
  if (!installer) throw failure('Found no apt, Homebrew or micromamba to install with.');
  const command = installCommand(installer, missing, process.getuid?.() === 0);
  if (!command) throw failure(`No package is known for ${installer}.`);

  // With no terminal there is nobody to ask, and nobody to type a password for sudo.
  if (process.stdin.isTTY ? await confirm(`${need()}. Run\n  ${command}\nnow?`) : !command.startsWith('sudo')) {
    process.stderr.write(`Running ${command}\n`);
    const env = { DEBIAN_FRONTEND: 'noninteractive', ...process.env };
    spawnSync(command, { shell: true, stdio: ['inherit', 2, 2], env });
  }
  if (missingOf(programs).length > 0) throw failure(`Install them with:\n  ${command}`);
}

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  return /^(y|yes|)$/i.test((await terminal.question(`${question} [Y/n] `).finally(() => terminal.close())).trim());
}
