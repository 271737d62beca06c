import { loadDotEnv, OperatorError } from '#surehook/runtime';
import { Command } from 'commander';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

async function main(): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(join(__dirname, '../../../../package.json'), 'utf8'));
  const program = new Command('surehook').description(description).version(version).showHelpAfterError();
  const folder = join(__dirname, 'commands');
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.js'))) {
    const command: { register(program: Command): void } = await import(join(folder, file));
    command.register(program);
  }
  loadDotEnv();
  await program.parseAsync();
}

main().catch((error: unknown) => {
  console.error(error instanceof OperatorError ? error.message : error);
  process.exit(1);
});
