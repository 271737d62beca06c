import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('demo')
    .description('watch an outage, retries, dead letters, a replay and a reconciliation, in fast time')
    .action(async () => {
      const { runDemo } = await import('../demo/run-demo.js');
      process.exit(await runDemo());
    });
}
