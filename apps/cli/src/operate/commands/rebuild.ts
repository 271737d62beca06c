import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('rebuild')
    .description('rebuild the delivery log, stats and endpoint health from the facts; safe while Surehook runs')
    .action(async () => {
      const { runRebuild } = await import('../run-rebuild.js');
      await runRebuild();
    });
}
