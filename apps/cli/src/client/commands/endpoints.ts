import { DESTINATIONS, ENDPOINT_STATUSES, HEADER_PREFIXES, ORDERINGS, PAYLOAD_FORMS, SIGNINGS } from '#surehook/domain';
import { readTextFile } from '#surehook/runtime';
import { type Command, Option } from 'commander';
import type { ActionName } from '../endpoints';
import { apiCommand, commaList, examples, header, moment, positiveNumber, tenantOption, wholeNumber } from '../options';

const signingOption = (): Option =>
  new Option('--signing <kind>', 'with a shared secret, or with a key pair').choices(SIGNINGS);

function withSettings(command: Command): Command {
  return command
    .addOption(new Option('--destination <kind>', 'what the URL names (default: http)').choices(DESTINATIONS))
    .option('--exchange <name>', "for rabbitmq; '' is the default exchange")
    .option('--stream <name>', 'for kinesis')
    .option('--auth <file>', "its credentials, as the JSON of the API's field auth", readTextFile)
    .option('--no-auth', 'remove those credentials')
    .option('--tls-cert <file>', 'a client certificate and its chain, as PEM', readTextFile)
    .option('--tls-key <file>', 'its private key', readTextFile)
    .option('--tls-ca <file>', "a CA to trust for this endpoint's server", readTextFile)
    .option('--no-tls', 'remove its certificates')
    .addOption(signingOption())
    .option('--types <types>', 'comma-separated event types, such as invoice.*; * is all', commaList)
    .option('--channels <names>', "only events in one of these, with commas between; '' is all", commaList)
    .option('--filter <json>', "only events that match this pattern; '' is all")
    .option('--description <text>', 'a note for people')
    .option('--uid <uid>', "an id of your own, unique in the tenant; '' is none")
    .option('--metadata <json>', "a JSON object of your own; '' is none")
    .addOption(new Option('--header-prefix <prefix>', "also send that sender's headers").choices(HEADER_PREFIXES))
    .option('--no-header-prefix', 'stop sending them')
    .option('-H, --header <header>', "add 'name: value' to each webhook; may be repeated", header)
    .addOption(new Option('--payload <form>', 'the form of the body').choices(PAYLOAD_FORMS))
    .option('--transformation <file>', 'JavaScript that reshapes each webhook', readTextFile)
    .option('--no-transformation', 'remove the transformation')
    .option('--batch <events>', 'send up to this many events in each request', wholeNumber)
    .option('--batch-wait <duration>', 'how long an event waits for others (default: 1s)')
    .option('--no-batch', 'send each event alone again')
    .option('--timeout <duration>', 'for each attempt, such as 15s')
    .option('--max-concurrency <number>', 'attempts in flight at once', wholeNumber)
    .option('--rate-limit <number>', 'attempts a second', positiveNumber)
    .addOption(
      new Option('--ordering <scope>', 'send each subject, or the whole endpoint, in order').choices(ORDERINGS),
    )
    .option('--notify <addresses>', 'comma-separated e-mail addresses for notices', commaList);
}

export function register(program: Command): void {
  const group = program
    .command('endpoints')
    .description('list, add, test and change endpoints')
    .addHelpText('after', examples('endpoints add https://example.com/webhooks --tenant acme', 'endpoints --failing'));

  const subcommand = (name: ActionName, description: string, argument = '<id>'): Command => {
    const command = apiCommand(group, `${name} ${argument}`, description, name === 'list');
    return command.action(async () => {
      const { endpoints } = await import('../endpoints.js');
      await endpoints(name, command.processedArgs[0], command.opts());
    });
  };

  subcommand('list', 'list endpoints with their health (the default)', '')
    .addOption(tenantOption())
    .addOption(new Option('--status <status>', 'only with this status').choices(ENDPOINT_STATUSES))
    .option('--uid <uid>', 'only with this uid')
    .option('--failing', 'only those whose latest attempt failed');
  withSettings(subcommand('add', 'add an endpoint, and print its secret', '[endpoint-url]'))
    .addOption(tenantOption())
    .option('--id <id>', 'with an admin key: the id that it had at another sender')
    .addOption(new Option('--status <status>', 'how it begins (default: enabled)').choices(ENDPOINT_STATUSES))
    .option('--secret <secret>', 'keep signing with an existing secret, or a whsk_ key');
  subcommand('show', 'show its settings and health');
  withSettings(subcommand('update', 'change the settings that are given')).option('--to <url>', 'its new URL');
  subcommand('test', "send a test event, and print the receiver's answer").option('--type <type>', "the event's type");
  subcommand('preview', 'say whether it would get an event, and as what; nothing is sent')
    .option('--event <id>', "one of the tenant's events")
    .option('--type <type>', "or a made-up event's type")
    .option('--data <json>', 'its data')
    .option('--channels <names>', 'its channels, with commas between', commaList)
    .option('--filter <json>', 'a pattern to try in place of the saved one')
    .option('--transformation <file>', 'code to try in place of the saved one', readTextFile);
  subcommand('headers', 'list its headers, or set and remove single ones')
    .option('-H, --header <header>', "set 'name: value'; may be repeated", header)
    .option('--readable', 'these values are no secrets, and may be shown again')
    .option('--remove <names>', 'remove these, with commas between', commaList);
  subcommand('attempts', 'list its attempts, newest event first')
    .option('--failed', 'only those that failed')
    .option('--type <type>', 'only for this type')
    .option('--since <time>', 'only from this time, such as 2h', moment)
    .option('-n, --limit <number>', 'at most this many, up to 1000 (default: 100)', wholeNumber);
  subcommand('secret', 'print its signing secret, or its public key');
  subcommand('rotate-secret', 'make a new secret; the old one signs too for a while')
    .option('--overlap <duration>', 'how long both sign (default: 24h)')
    .addOption(signingOption())
    .option('--secret <secret>', 'the new secret, or a whsk_ key (default: generated)');
  subcommand('pause', 'let its deliveries wait');
  subcommand('disable', 'turn its deliveries into dead letters');
  subcommand('enable', 'deliver again')
    .option('--replay', 'and replay its dead letters and the deliveries that wait for a retry')
    .option('--since <time>', 'with --replay: only events accepted from this time, such as 2h', moment);
  subcommand('delete', 'delete it, and cancel its pending deliveries');
  subcommand('dismiss', "take a deleted endpoint's dead letters off the list");
}
