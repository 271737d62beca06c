import { OperatorError, Settings } from '#surehook/runtime';
import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('migrate')
    .description('create or update the schema, publication, slot and topics')
    .option('--roles', 'also grant a Postgres role for each service, which can write its own tables alone')
    .action(async (options: { roles?: boolean }) => {
      const { migrate } = await import('#apps/server');
      const { migrations, roles, leftToAdmin } = await migrate(new Settings(process.env, []), options);
      console.log(migrations.length > 0 ? `Ran ${migrations.length} migrations.` : 'The schema is up to date.');
      if (roles.length > 0) console.log(`Roles (give each a password with ALTER ROLE):\n  ${roles.join('\n  ')}`);
      if (leftToAdmin) {
        throw new OperatorError(
          `All is done, except that the relay's role may not replicate yet. Give it its password, and then have an administrator run:\n  ${leftToAdmin};`,
        );
      }
    });
}
