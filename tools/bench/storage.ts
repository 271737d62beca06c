import { step } from '#surehook/local';
import { eventually, type Install } from '#surehook/testing';
import { type Context, type Result, Rig } from './rig';

const TABLES = ['events', 'deliveries', 'attempts'];

// The partitions of a table have its name and a suffix.
const SIZES = `
  SELECT split_part(relname, '_', 1) AS name, sum(pg_total_relation_size(oid))::float8 AS bytes FROM pg_class
  WHERE relkind = 'r' AND starts_with(relnamespace::regnamespace::text, 'surehook') GROUP BY 1`;

const ANY_LEFT = TABLES.map((table) => `(SELECT FROM surehook.${table} LIMIT 1)`).join(' UNION ALL ');

/** A month has many vacuums and checkpoints, and the first change to a page after a checkpoint logs the whole page. */
async function settle(install: Install): Promise<{ wal: number; sizes: Map<string, number> }> {
  await install.sql('CHECKPOINT');
  await install.sql('VACUUM');
  await install.sql('CHECKPOINT');
  const [{ wal }] = await install.sql("SELECT (pg_current_wal_lsn() - '0/0')::float8 AS wal");
  return { wal, sizes: new Map((await install.sql(SIZES)).map(({ name, bytes }) => [name, bytes])) };
}

/** The bytes of disk and of WAL that an event with one delivery takes, from its publication until it has expired. */
export function storage(context: Context): Promise<Result[]> {
  const { events } = context.sizes;
  return Rig.run({ ...context, sizes: { ...context.sizes, warmUp: 100 } }, {}, async (rig) => {
    const { install } = rig;
    const empty = await settle(install);
    await rig.prepare(`storing ${events} events`, () => rig.traffic.flood({ events, clients: 128 }));
    const full = await settle(install);

    await install.processes[0]!.terminate();
    // Long enough that the sweep ends before retention gives it up for deleting row by row.
    await install.add('all', { SUREHOOK_RETENTION: `${Math.ceil(events / 2500)}s` });
    await step('  expiring', () => eventually(async () => (await install.sql(ANY_LEFT)).length === 0, 1_800_000));
    const expired = await settle(install);

    const each = (bytes: number): number => Math.round(bytes / events);
    const grown = (name: string): number => full.sizes.get(name)! - empty.sizes.get(name)!;
    const disk_bytes = {
      all: each([...full.sizes.keys()].reduce((sum, name) => sum + grown(name), 0)),
      ...Object.fromEntries(TABLES.map((table) => [table, each(grown(table))])),
    };
    const wal_bytes = { all: each(expired.wal - empty.wal), to_expire: each(expired.wal - full.wal) };
    return [{ scenario: 'storage', details: { disk_bytes, wal_bytes } }];
  });
}
