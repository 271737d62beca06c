import type { Command } from 'commander';
import { apiCommand, examples, tenantOption, wholeNumber } from '../options';

export function register(program: Command): void {
  apiCommand(program, 'find', 'find deliveries, newest first; with an admin or support key, across tenants')
    .argument('<text>', "a tag, a subject, an event's id or a delivery's id")
    .addOption(tenantOption())
    .option('-n, --limit <number>', 'at most this many, up to 1000', wholeNumber, 100)
    .addHelpText('after', examples('find A-1042', 'find cus_81 --tenant acme --json'))
    .action(async (text, options) => (await import('../find.js')).find(text, options));
}
