import type { Command } from 'commander';
import { apiCommand } from '../options';

export function register(program: Command): void {
  apiCommand(program, 'sources', 'list where events come from, with lag, faults and what matched no endpoint').action(
    async (options) => (await import('../sources.js')).sources(options),
  );
}
