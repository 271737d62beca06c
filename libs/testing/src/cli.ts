import { join } from 'node:path';
import { Child, ChildOptions, PACKAGE_ROOT } from '#surehook/local';

export type Env = Record<string, string | undefined>;

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

const BIN = join(PACKAGE_ROOT, 'apps/cli/bin/surehook.js');

/** Starts the built `surehook` command, away from the developer's own settings and `.env`. */
export function spawnCli(args: string[], env: Env = {}, options?: ChildOptions): Child {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SUREHOOK_|OTEL_|NODE_(ENV|OPTIONS))/.test(name));
  return new Child(process.execPath, [BIN, ...args], {
    cwd: __dirname,
    env: { ...Object.fromEntries(inherited), ...env },
    ...options,
  });
}

export async function runCli(
  args: string[],
  env?: Env,
  options?: ChildOptions & { input?: string },
): Promise<CliResult> {
  const child = spawnCli(args, env, options);
  const printed = { stdout: '', stderr: '' };
  child.process.stdout!.on('data', (text) => (printed.stdout += text));
  child.process.stderr!.on('data', (text) => (printed.stderr += text));
  child.process.stdin!.end(options?.input);
  return { code: await child.exited, ...printed };
}
