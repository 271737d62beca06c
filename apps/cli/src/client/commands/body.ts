import type { Command } from 'commander';
import { apiCommand, examples, wholeNumber } from '../options';

export function register(program: Command): void {
  apiCommand(program, 'body', 'print the body that a delivery sent, byte for byte')
    .argument('<delivery>', "a delivery's id")
    .option('--attempt <number>', 'of this attempt (default: the latest)', wholeNumber)
    .addHelpText('after', examples('body DELIVERY', 'body DELIVERY --attempt 1 > sent.json'))
    .action(async (delivery, options) => (await import('../body.js')).body(delivery, options));
}
