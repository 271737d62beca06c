import type { Command } from 'commander';
import { apiCommand, examples, tenantOption } from '../options';

export function register(program: Command): void {
  apiCommand(program, 'erase', "erase one person's events, and the answers to them")
    .addOption(tenantOption())
    .option('--subject <subject>', 'the events with this subject')
    .option('--tag <tag>', 'the events with this tag')
    .option('--event <ids...>', 'the events with these ids')
    .option('--dry-run', 'count, and erase nothing')
    .option('--no-wait', 'start it and leave')
    .option('--watch <erasure>', 'follow an erasure that has started, or show its receipt')
    .addHelpText(
      'after',
      examples('erase --tenant acme --subject cus_81 --dry-run', 'erase --tenant acme --tag A-1042'),
    )
    .action(async (options) => (await import('../erase.js')).erase(options));
}
