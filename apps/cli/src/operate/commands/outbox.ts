import { type OutboxSource, parseSources } from '#surehook/sources';
import { OperatorError, parsePostgresUrl, readTextFile, Settings } from '#surehook/runtime';
import type { Command } from 'commander';

const STANDARD = { name: 'outbox', table: 'webhook_outbox', layout: 'standard', mode: 'cdc', columns: {} } as const;

export function register(program: Command): void {
  const outbox = program.command('outbox').description('set up or remove an outbox in a database of yours');
  outbox
    .command('sql')
    .description('print the table, grants and publication of the outboxes in SUREHOOK_SOURCES, or of a standard one')
    .argument('[name]', 'one outbox alone')
    .option('--table <table>', `as table or schema.table (default: the sources file's, or ${STANDARD.table})`)
    .option('--role <role>', "the relay's role (default: the user of the outbox's url, or surehook)")
    .option('--app-role <role>', "the role with which your application writes events (default: the database's owner)")
    .action(printSql);
  outbox
    .command('drop')
    .description("remove an outbox's replication slot, and free the WAL that it keeps")
    .argument('<name>', 'the outbox')
    .option('--url <url>', 'its database, if it is no longer in SUREHOOK_SOURCES')
    .action(drop);
}

/** Read without the other settings: whoever prepares a database may have none of them. */
function listedOutboxes(): OutboxSource[] {
  const path = process.env.SUREHOOK_SOURCES;
  return path ? parseSources(readTextFile(path), path, process.env).outboxes : [];
}

async function printSql(
  name: string | undefined,
  options: { table?: string; role?: string; appRole?: string },
): Promise<void> {
  if (name !== undefined && !/^[\w-]{1,64}$/.test(name)) {
    throw new OperatorError("An outbox's name is up to 64 letters, digits, dashes or underscores");
  }
  const { setupSql } = await import('#apps/relay');
  const listed = listedOutboxes().filter((each) => name === undefined || each.name === name);
  const plans = listed.length > 0 ? listed : [{ ...STANDARD, name: name ?? STANDARD.name, url: undefined }];
  const scripts = plans.map((plan) => {
    const relay = options.role ?? (plan.url ? parsePostgresUrl(plan.url).user : undefined) ?? 'surehook';
    return setupSql({ ...plan, table: options.table ?? plan.table }, { relay, application: options.appRole });
  });
  console.log(scripts.join('\n\n'));
}

async function drop(name: string, options: { url?: string }): Promise<void> {
  const url = options.url ?? listedOutboxes().find((each) => each.name === name)?.url;
  if (!url) throw new OperatorError(`SUREHOOK_SOURCES lists no outbox ${name}: give its database with --url`);
  const { dropOutboxSlot } = await import('#apps/relay');
  const { Database } = await import('#surehook/postgres');
  const database = await Database.open(new Settings(process.env, []));
  const slot = await dropOutboxSlot(database, name, url).finally(() => database.close());
  console.log(slot ? `Dropped the slot ${slot}.` : `That database has no slot of the outbox ${name}.`);
}
