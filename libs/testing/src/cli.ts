import { join } from 'node:path';
import { Child, ChildOptions, PACKAGE_ROOT } from '#surehook/local';

export type Env = Record<string, string | undefined>;

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface CliOptions extends ChildOptions {
  /** A built checkout to run in place of this one, such as an earlier release. */
  checkout?: string;
}

/** Starts the built `surehook` command, away from the developer's own settings and `.env`. */
export function spawnCli(
  args: string[],
  env: Env = {},
  { checkout = PACKAGE_ROOT, ...options }: CliOptions = {},
): Child {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SUREHOOK_|OTEL_|NODE_(ENV|OPTIONS))/.test(name));
  return new Child(process.execPath, [join(checkout, 'apps/cli/bin/surehook.js'), ...args], {
    cwd: __dirname,
    env: { ...Object.fromEntries(inherited), ...env },
    ...options,
  });
}

export async function runCli(args: string[], env?: Env, options?: CliOptions & { input?: string }): Promise<CliResult> {
  const child = spawnCli(args, env, options);
  const printed = { stdout: '', stderr: '' };
  child.process.stdout!.on('data', (text) => (printed.stdout += text));
  child.process.stderr!.on('data', (text) => (printed.stderr += text));
  child.process.stdin!.end(options?.input);
  return { code: await child.exited, ...printed };
}
