import { InvalidArgumentError, type Command, Option } from 'commander';
import { apiCommand, examples, httpUrl, moment, wholeNumber } from '../options';

const MAX_CONCURRENCY = 64;

function concurrency(text: string): number {
  const number = wholeNumber(text);
  if (number < 1 || number > MAX_CONCURRENCY) throw new InvalidArgumentError(`Expected 1 to ${MAX_CONCURRENCY}.`);
  return number;
}

/** Svix's lists cover 90 days from the time that they are given, so an earlier one would leave out the newest messages. */
function recentMoment(text: string): string {
  const earliest = moment('89d');
  if (moment(text) < earliest)
    throw new InvalidArgumentError('Expected at most 89d, since Svix lists no further back.');
  return moment(text);
}

export function register(program: Command): void {
  const group = program.command('import').description('copy the customers of another webhook sender');
  apiCommand(group, 'svix', "copy a running Svix's applications, endpoints and event types; safe to repeat")
    .requiredOption('--from <url>', "Svix's address", httpUrl)
    .option('--token <token>', "Svix's token (default: SVIX_AUTH_TOKEN)")
    .option('--dry-run', 'say what would be done, and change nothing')
    .option('--undelivered', 'also publish the messages that Svix has not delivered')
    .addOption(
      new Option('--since <time>', 'with --undelivered: how far back to take what Svix is not retrying')
        .argParser(recentMoment)
        .default(moment('3d'), '3d'),
    )
    .option('--overwrite', "take Svix's settings even where Surehook's were changed later")
    .option('--concurrency <number>', 'applications at once', concurrency, 8)
    .addHelpText(
      'after',
      examples(
        'import svix --from http://localhost:8071 --token TOKEN --dry-run',
        'import svix --from http://localhost:8071 --token TOKEN --undelivered --since 7d',
      ),
    )
    .action(async (options) => (await import('../import/import-svix.js')).importSvix(options));
}
