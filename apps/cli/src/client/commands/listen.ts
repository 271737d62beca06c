import { PAYLOAD_FORMS } from '#surehook/domain';
import { type Command, Option } from 'commander';
import { apiCommand, examples, header, httpUrl, withFeedOptions } from '../options';

export function register(program: Command): void {
  const command = apiCommand(program, 'listen', 'post new events to a local server as signed webhooks, with no tunnel')
    .requiredOption('--forward-to <url>', 'where to post them', httpUrl)
    .option(
      '--secret <secret>',
      'sign with this secret or whsk_ key (default: one derived from the key, the same on each run)',
    )
    .option('-H, --header <header>', "add 'name: value' to each request; may be repeated", header)
    .addOption(new Option('--payload <form>', 'the form of the body').choices(PAYLOAD_FORMS).default('full'));
  withFeedOptions(command)
    .addHelpText('after', examples('listen --tenant acme --forward-to http://localhost:4000/webhooks'))
    .action(async (options) => (await import('../listen.js')).listen(options));
}
