import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('audit')
    .description('account for every owed delivery; exits 1 if any was missing')
    .option('--repair', 'send the missing ones again')
    .option('--json', 'print JSON')
    .action(async (options: { repair?: boolean; json?: boolean }) => {
      const { runAudit } = await import('../run-audit.js');
      await runAudit(options);
    });
}
