import { type Command, Option } from 'commander';
import { apiCommand, examples, moment, tenantOption, wholeNumber } from '../options';

export function register(program: Command): void {
  apiCommand(program, 'activity', 'list who changed what and who saw a secret, newest first')
    .addOption(tenantOption())
    .option('--endpoint <id>', 'only what was done to this endpoint')
    .option('--actor <name>', "only what this key's name, link's actor or signed-in address did")
    .option('--action <action>', 'only this action, such as secret.viewed')
    .option('--since <time>', 'at or after a time, such as 2026-07-04T09:00:00Z, or 2h for two hours ago', moment)
    .option('--until <time>', 'before a time', moment)
    .option('--limit <number>', 'at most this many entries', wholeNumber, 100)
    .addOption(new Option('--csv', 'print every matching entry as CSV').conflicts(['json', 'limit']))
    .addHelpText('after', examples('activity --action secret.viewed --since 7d', 'activity -t acme --csv > acme.csv'))
    .action(async (options) => (await import('../activity.js')).activity(options));
}
