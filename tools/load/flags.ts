import { InvalidArgumentError, Option } from 'commander';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}

export function processesOption(): Option {
  return new Option('--processes <n>', 'of each `serve`: a number, or `auto`')
    .env('SUREHOOK_PROCESSES')
    .argParser((text) => (text === 'auto' ? text : String(positiveInteger(text))))
    .default('1');
}
