import { loadDotEnv, OperatorError } from '#surehook/runtime';
import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMANDS } from './commands';

async function main(): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(join(__dirname, '../../../../package.json'), 'utf8'));
  const program = new Command('surehook').description(description).version(version).showHelpAfterError();
  for (const { register } of COMMANDS) register(program);
  loadDotEnv();
  await program.parseAsync();
}

main().catch((error: unknown) => {
  console.error(error instanceof OperatorError ? error.message : error);
  process.exit(1);
});
