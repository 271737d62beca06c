import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check the settings, Postgres, Kafka, the keys, mail and each source; changes nothing')
    .option('--json', 'print the findings as JSON')
    .addHelpText('after', '\nExits 1 if it finds a fault. Warnings do not change the exit code.')
    .action(async (options: { json?: boolean }) => {
      const { examine } = await import('../doctor/examine.js');
      const { formatReport } = await import('../doctor/format-report.js');
      const checks = await examine();
      const ok = checks.every(({ faults }) => faults.length === 0);
      const report = options.json ? JSON.stringify({ ok, checks }, null, 2) : formatReport(checks);
      // A check that ran out of time still holds its socket.
      process.stdout.write(`${report}\n`, () => process.exit(ok ? 0 : 1));
    });
}
