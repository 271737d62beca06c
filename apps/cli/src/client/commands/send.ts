import { type Command, Option } from 'commander';
import { apiCommand, commaList, examples, tenantOption, wholeNumber } from '../options';

export function register(program: Command): void {
  const ofOneEvent = ['file', 'id', 'subject', 'subjectVersion', 'apiVersion', 'channels', 'tags', 'endpoints'];
  apiCommand(program, 'send', 'publish an event, or a file of them')
    .argument('[type]', "the event's type")
    .argument('[data]', 'its data as JSON, which is sent byte for byte (default: standard input)')
    .addOption(tenantOption())
    .option('-f, --file <path>', 'read the data from a file')
    .option('--id <id>', "the event's id; sending it again is then harmless")
    .option('--subject <subject>', 'what the event is about')
    .option('--subject-version <number>', "the subject's version", wholeNumber)
    .option('--api-version <version>', "the version of the data's shape")
    .option('--channels <names>', 'the channels that route it, with commas between', commaList)
    .option('--tags <tags>', 'what to find it by, with commas between', commaList)
    .option('--endpoints <ids>', 'of the endpoints that subscribe, only these, with commas between', commaList)
    .addOption(
      new Option('--events <path>', 'whole events, as JSON Lines or an array; - is standard input').conflicts(
        ofOneEvent,
      ),
    )
    .addHelpText(
      'after',
      examples(
        `send invoice.paid '{"invoice":"inv_442"}' --tenant acme`,
        'send invoice.paid --file invoice.json --id inv_442:paid --tenant acme',
        'send --events backfill.jsonl',
      ),
    )
    .action(async (type, data, options) => (await import('../send.js')).send(type, data, options));
}
