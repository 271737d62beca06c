import { runCli } from '#surehook/testing';

/** Each command, flag and choice that a checkout's `--help` shows. */
export async function commandNames(checkout: string, command: string[] = []): Promise<string[]> {
  const { stdout } = await runCli([...command, '--help'], {}, { checkout });
  const name = ['command surehook', ...command].join(' ');
  const names = [name];
  for (const entry of [...entriesOf(stdout, 'Arguments'), ...entriesOf(stdout, 'Options')]) {
    const spellings = entry.split(/ {2,}| [<[]/)[0]!.split(', ');
    const choices = /\(choices: ("[^"]*"(?:,\s+"[^"]*")*)/.exec(entry.replace(/\s+/g, ' '))?.[1];
    names.push(...spellings.filter((flag) => flag.startsWith('-')).map((flag) => `${name} ${flag}`));
    names.push(...JSON.parse(`[${choices ?? ''}]`).map((choice: string) => `${name} ${spellings.at(-1)} = ${choice}`));
  }
  for (const entry of entriesOf(stdout, 'Commands')) {
    for (const inner of entry.split(' ')[0]!.split('|')) {
      if (inner !== 'help') names.push(...(await commandNames(checkout, [...command, inner])));
    }
  }
  return names;
}

/** An entry starts two spaces in, and its description may go on in deeper lines. */
function entriesOf(help: string, heading: string): string[] {
  const section = new RegExp(`^${heading}:((?:\\n .*)*)`, 'm').exec(help)?.[1] ?? '';
  return section.split(/\n {2}(?=\S)/).slice(1);
}
