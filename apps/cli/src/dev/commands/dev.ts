import { Command, InvalidArgumentError } from 'commander';

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Expected a number up to 65535.');
  return Number(text);
}

export function register(program: Command): void {
  program
    .command('dev')
    .description('run everything on a private Postgres and Kafka, and send a sample webhook')
    .option('--port <number>', 'port of the API and the portal (default: 8080; 0 picks a free one)', portNumber)
    .option('--data-dir <dir>', 'where the data is kept', '.surehook')
    .action(async (options: { port?: number; dataDir: string }) => {
      const { runDev } = await import('../run-dev.js');
      await runDev(options);
    });
}
