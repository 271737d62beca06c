import { type Command, Option } from 'commander';
import type { ActionName } from '../keys';
import { apiCommand, examples, milliseconds } from '../options';

export function register(program: Command): void {
  const group = program
    .command('keys')
    .description('list, create and delete API keys')
    .addHelpText(
      'after',
      examples('keys create --role publish --name billing', 'keys create --role support --name ana --expires-in 90d'),
    );

  const subcommand = (name: ActionName, description: string, argument = ''): Command => {
    const command = apiCommand(group, `${name} ${argument}`, description, name === 'list');
    return command.action(async () => {
      const { keys } = await import('../keys.js');
      await keys(name, command.processedArgs[0], command.opts());
    });
  };

  // SUREHOOK_TENANT is not read here: it would quietly hide keys from the list, or narrow a new one.
  subcommand('list', 'list keys with their last use (the default)')
    .option('-t, --tenant <id>', "only this tenant's")
    .option('--endpoint <id>', 'only those confined to this endpoint');
  subcommand('create', 'create a key, and show it this once')
    .addOption(
      new Option('--role <role>', 'what it may do')
        .choices(['admin', 'support', 'publish', 'tenant', 'read'])
        .makeOptionMandatory(),
    )
    .option('--name <name>', 'who holds it')
    .option('-t, --tenant <id>', 'the tenant of a tenant, read or publish key')
    .option('--endpoint <id>', "confine a read key to this endpoint's events")
    .option('--description <text>', 'a note for people')
    .option('--expires-in <duration>', 'such as 90d (default: never)', milliseconds);
  subcommand('delete', 'delete a key, with effect at once', '<id>');
}
