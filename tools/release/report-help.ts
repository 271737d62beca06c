// Preloaded into the command, which then prints the help of every subcommand. A run for each would take half a minute.
import type { Command } from 'commander';
import { createRequire } from 'node:module';

function helpOf(command: Command, path: string[]): [string, string][] {
  const inner = command.commands.flatMap((each) =>
    [each.name(), ...each.aliases()].flatMap((name) => helpOf(each, [...path, name])),
  );
  return [[path.join(' '), command.helpInformation()], ...inner];
}

createRequire(process.argv[1]!)('commander').Command.prototype.parseAsync = async function (this: Command) {
  console.log(JSON.stringify(Object.fromEntries(helpOf(this, []))));
};
