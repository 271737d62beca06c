import { PACKAGE_ROOT } from '#surehook/local';
import { runCli } from '#surehook/testing';
import { join } from 'node:path';

/** Each command, flag and choice that a checkout's `--help` shows. */
export async function commandNames(checkout: string): Promise<string[]> {
  const NODE_OPTIONS = `--require ${JSON.stringify(join(PACKAGE_ROOT, 'dist/tools/release/report-help.js'))}`;
  const { stdout } = await runCli([], { NODE_OPTIONS }, { checkout });
  return namesUnder([], JSON.parse(stdout));
}

function namesUnder(command: string[], helpTexts: Record<string, string>): string[] {
  const help = helpTexts[command.join(' ')]!;
  const name = ['command surehook', ...command].join(' ');
  const names = [name];
  for (const entry of [...entriesOf(help, 'Arguments'), ...entriesOf(help, 'Options')]) {
    const spellings = entry.split(/ {2,}| [<[]/)[0]!.split(', ');
    const choices = /\(choices: ("[^"]*"(?:,\s+"[^"]*")*)/.exec(entry.replace(/\s+/g, ' '))?.[1];
    names.push(...spellings.filter((flag) => flag.startsWith('-')).map((flag) => `${name} ${flag}`));
    names.push(...JSON.parse(`[${choices ?? ''}]`).map((choice: string) => `${name} ${spellings.at(-1)} = ${choice}`));
  }
  for (const entry of entriesOf(help, 'Commands')) {
    for (const inner of entry.split(' ')[0]!.split('|')) {
      if (inner !== 'help') names.push(...namesUnder([...command, inner], helpTexts));
    }
  }
  return names;
}

/** An entry starts two spaces in, and its description may go on in deeper lines. */
function entriesOf(help: string, heading: string): string[] {
  const section = new RegExp(`^${heading}:((?:\\n .*)*)`, 'm').exec(help)?.[1] ?? '';
  return section.split(/\n {2}(?=\S)/).slice(1);
}
