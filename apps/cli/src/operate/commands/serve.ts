import { SERVICES, type ServiceName } from '#surehook/domain';
import { Argument, type Command } from 'commander';

export function register(program: Command): void {
  program
    .command('serve')
    .description('run services against your own Postgres and Kafka')
    .addArgument(new Argument('<services...>', 'the services to run').choices(['all', ...SERVICES]))
    .option('--no-migrate', 'leave the schema, slot and topics as they are')
    .action(async (names: string[], options: { migrate: boolean }) => {
      const { runServe } = await import('../run-serve.js');
      const services: ServiceName[] = SERVICES.filter((name) => names.includes('all') || names.includes(name));
      await runServe(services, options);
    });
}
