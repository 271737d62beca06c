import { type Command, Option } from 'commander';
import { examples, header, milliseconds } from '../options';

export function register(program: Command): void {
  program
    .command('verify')
    .description("check a webhook's signature offline, and explain a mismatch")
    .argument('[body]', 'a file with the body as it arrived; - is standard input', '-')
    .addOption(
      new Option('--secret <secret>', "the endpoint's secret or public key")
        .env('WEBHOOK_SECRET')
        .makeOptionMandatory(),
    )
    .option('-H, --header <header>', "a header as 'name: value'; may be repeated", header)
    .option('--headers <path>', "a file of 'name: value' lines, or a JSON object")
    .option('--tolerance <duration>', 'fail if it is older than this (default: only say so)', milliseconds)
    .addOption(
      new Option('--signature-header <name>', 'where surehook-signature is renamed').env('SUREHOOK_SIGNATURE_HEADER'),
    )
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples(
        'verify body.json --headers headers.txt --secret whsec_...',
        'verify body.json --headers headers.txt --secret whpk_...',
        "verify body.json -H 'surehook-signature: t=1783156462,v1=5257a8...' --secret whsec_...",
      ),
    )
    .action(async (path, options) => (await import('../verify.js')).verify(path, options));
}
