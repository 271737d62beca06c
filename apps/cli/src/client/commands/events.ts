import type { Command } from 'commander';
import { apiCommand, examples, moment, wholeNumber, withFeedOptions } from '../options';

export function register(program: Command): void {
  withFeedOptions(apiCommand(program, 'events', "list a tenant's events, or show one with its deliveries"))
    .argument('[id]', 'the event to show')
    .option('--until <time>', 'end before this time', moment)
    .option(
      '-n, --limit <number>',
      'at most this many (default: the latest 20, or all from a given start)',
      wholeNumber,
    )
    .option('-f, --follow', 'print events as they are accepted')
    .addHelpText(
      'after',
      examples('events --tenant acme', 'events --tenant acme --since 2h --json', 'events inv_442:paid --tenant acme'),
    )
    .action(async (id, options) => (await import('../events.js')).events(id, options));
}
