import { Keyring, log, Settings } from '#surehook/runtime';
import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('rotate-keys')
    .description('encrypt every stored secret with the first of SUREHOOK_ENCRYPTION_KEYS')
    .addHelpText('after', '\nFirst restart every service with SUREHOOK_ENCRYPTION_KEYS=NEW,OLD. Afterwards OLD can go.')
    .action(async () => {
      const { resealEndpoints } = await import('#apps/control');
      const { Database } = await import('#surehook/postgres');
      const settings = new Settings(process.env, ['delivery']);
      // A line for each endpoint would bury the result.
      log.level = 'warn';
      const database = await Database.open(settings);
      const count = await resealEndpoints(database, new Keyring(settings)).finally(() => database.close());
      console.log(`Endpoints encrypted anew: ${count}. Only the first key is needed now.`);
    });
}
