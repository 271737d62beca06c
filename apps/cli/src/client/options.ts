import { Moment } from '#surehook/domain';
import { duration } from '#surehook/runtime';
import { type Command, InvalidArgumentError, Option } from 'commander';

export interface ApiOptions {
  url?: string;
  key?: string;
  json?: boolean;
}

export interface FeedOptions extends ApiOptions {
  tenant?: string;
  type?: string;
  subject?: string;
  channel?: string;
  endpoint?: string;
  tag?: string;
  since?: string;
  afterSequence?: number;
}

/** A subcommand that calls the API. */
export function apiCommand(parent: Command, usage: string, description: string, isDefault = false): Command {
  return parent
    .command(usage, { isDefault })
    .description(description)
    .optionsGroup('Connection and output:')
    .option('--url <url>', "Surehook's address (default: SUREHOOK_URL, or the local one)")
    .option('--key <key>', "an API key (default: SUREHOOK_KEY, SUREHOOK_ADMIN_KEY, or dev's)")
    .option('--json', 'print JSON')
    .optionsGroup('Options:');
}

export function tenantOption(): Option {
  return new Option('-t, --tenant <id>', "the tenant; a tenant's own key implies it").env('SUREHOOK_TENANT');
}

export function withFeedOptions(command: Command): Command {
  return command
    .addOption(tenantOption())
    .option('--type <type>', 'only this type')
    .option('--subject <subject>', 'only this subject')
    .option('--channel <name>', 'only this channel')
    .option('--endpoint <id>', 'only what was owed to this endpoint')
    .option('--tag <tag>', 'only what has this tag')
    .option('--since <time>', 'start at a time, such as 2026-07-04T09:00:00Z, or 2h for two hours ago', moment)
    .option('--after-sequence <number>', 'start after this position; 0 is the beginning', wholeNumber);
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  surehook ${line}`).join('\n')}`;
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

export function positiveNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) === 0) throw new InvalidArgumentError('Expected a number above zero.');
  return Number(text);
}

export function milliseconds(text: string): number {
  const { data } = duration.safeParse(text);
  if (data === undefined) throw new InvalidArgumentError('Expected a duration such as 30s or 5m.');
  return data;
}

export function moment(text: string): string {
  const { data } = Moment.safeParse(text);
  if (data) return data.toISOString();
  const time = Date.now() - (duration.safeParse(text).data ?? NaN);
  if (time >= 0) return new Date(time).toISOString();
  throw new InvalidArgumentError('Expected a time with its zone, such as 2026-07-04T09:00:00Z, or an age such as 2h.');
}

export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())];
}

export function httpUrl(text: string): string {
  if (/^https?:\/\/[^@]/.test(text) && URL.canParse(text) && !new URL(text).username) return text;
  throw new InvalidArgumentError('Expected a URL with no credentials, such as http://localhost:4000/webhooks.');
}

/** Gathers repeats of `-H 'name: value'`. */
export function header(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([\w-]+):([\t -~]*)$/.exec(text.trim()) ?? [];
  if (!name) throw new InvalidArgumentError("Expected 'name: value', in ASCII.");
  return { ...earlier, [name.toLowerCase()]: value!.trim() };
}
