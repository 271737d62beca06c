import { SERVICES, type ServiceName } from '#surehook/domain';
import { Argument, type Command } from 'commander';

export function register(program: Command): void {
  program
    .command('serve')
    .description('run services against your own Postgres and Kafka')
    .addArgument(new Argument('<services...>', 'the services to run in this process').choices(['all', ...SERVICES]))
    .option('--no-migrate', 'leave the schema, slot and topics as they are')
    .action(async (names: string[], options: { migrate: boolean }) => {
      const { serve } = await import('#apps/server');
      const services: ServiceName[] = SERVICES.filter((name) => names.includes('all') || names.includes(name));
      await serve(services, options);
    });
}
