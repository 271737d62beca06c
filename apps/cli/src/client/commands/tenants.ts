import type { Command } from 'commander';
import { apiCommand, examples, positiveNumber, wholeNumber } from '../options';
import type { ActionName } from '../tenants';

/** Commander would turn a parser's null into an empty string. */
const orDefault = (parse: (text: string) => number) => (text: string) => (text === 'default' ? text : parse(text));

export function register(program: Command): void {
  const group = program
    .command('tenants')
    .description('list tenants, set their limits, and make or end portal links')
    .addHelpText('after', examples('tenants --search acme', 'tenants update acme --events-per-second 100'));

  const subcommand = (name: ActionName, description: string, argument = '<id>'): Command => {
    const command = apiCommand(group, `${name} ${argument}`, description, name === 'list');
    return command.action(async () => {
      const { tenants } = await import('../tenants.js');
      await tenants(name, command.processedArgs[0], command.opts());
    });
  };

  subcommand('list', 'list tenants with their limits (the default)', '').option(
    '--search <text>',
    'only those with this in their id or name',
  );
  subcommand('show', 'show its details and limits');
  subcommand('link', 'make a portal link')
    .option('--actor <name>', 'who gets it')
    .option('--lifetime <duration>', 'at most 7d (default: 1h)')
    .option('--read-only', 'it changes nothing and sees no secret');
  subcommand('end-links', "end all of the tenant's portal links at once");
  subcommand('update', 'change what is given; the tenant is created if it is new')
    .option('--name <name>', 'a name for people')
    .option('--events-per-second <number>', 'new events a second over HTTP, or "default"', orDefault(positiveNumber))
    .option('--max-endpoints <number>', 'endpoints that it may have, or "default"', orDefault(wholeNumber));
}
