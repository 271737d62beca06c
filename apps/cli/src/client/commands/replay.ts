import { type Command, Option } from 'commander';
import { apiCommand, examples, moment } from '../options';

export function register(program: Command): void {
  apiCommand(program, 'replay', "send one delivery again, or an endpoint's dead letters")
    .argument('[delivery]', "a delivery's id")
    .option('--endpoint <id>', 'replay in bulk to this endpoint')
    .addOption(
      new Option('--include <which>', 'what to replay (default: dead)').choices([
        'dead',
        'failed',
        'undelivered',
        'missing',
        'succeeded',
        'owed',
        'all',
      ]),
    )
    .option('--since <time>', 'events accepted from this time, such as 2026-07-04T09:00:00Z or 2h', moment)
    .option('--until <time>', 'events accepted before this time', moment)
    .option('--type <type>', 'only this type')
    .option('--channel <name>', 'only events with this channel')
    .option('--event <id>', 'only this event')
    .option('--dry-run', 'count, and send nothing')
    .option('--no-wait', 'start it and leave')
    .option('--watch <replay>', 'follow a replay that has started')
    .option('--cancel <replay>', 'stop a replay')
    .addHelpText('after', examples('replay --endpoint ENDPOINT --since 1d --dry-run', 'replay DELIVERY'))
    .action(async (delivery, options) => (await import('../replay.js')).replay(delivery, options));
}
