import { SCHEMA } from '#apps/server';
import { readEventPublication } from '#surehook/ledger';
import {
  type Database,
  eventSlotName,
  HOT_CONNECTIONS,
  isMigrated,
  readOnlyFault,
  readSlot,
  serverFaults,
  type Sql,
} from '#surehook/postgres';
import { processCount } from '#surehook/processes';
import type { Settings } from '#surehook/runtime';
import type { Findings } from './check';

const SERVER = `
  SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
         current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS commit,
         current_setting('synchronous_standby_names') AS standbys,
         current_setting('max_slot_wal_keep_size') AS kept_wal`;

type Server = Record<'version' | 'fsync' | 'commit' | 'standbys' | 'kept_wal', string>;

export async function checkServer(sql: Sql, settings: Settings): Promise<Findings> {
  const { version, fsync, commit, standbys, kept_wal } = (await sql.query<Server>(SERVER))[0]!;
  return {
    summary: `version ${version}`,
    faults: [
      ...(await serverFaults(sql)),
      await readOnlyFault(sql),
      fsync === 'off' && 'fsync is off, so a crash can lose accepted events: run ALTER SYSTEM SET fsync = on',
      commit === 'off' &&
        'synchronous_commit is off, so a crash can lose accepted events: set it to on for this database or role',
    ],
    warnings: [
      standbys === '' &&
        'No standby is synchronous, so a failover can lose accepted events: name one in synchronous_standby_names (needless if the provider replicates the disk)',
      standbys !== '' &&
        commit === 'local' &&
        'Commits do not wait for the synchronous standby: set synchronous_commit to on',
      standbys.includes('*') &&
        "The * in synchronous_standby_names also matches the relay's connection: name the real standbys",
      kept_wal === '-1' &&
        "A stalled slot could fill the disk: set a bound, such as ALTER SYSTEM SET max_slot_wal_keep_size = '20GB'",
      await connectionsWarning(sql, settings),
    ],
  };
}

/** Only for several processes: each has pools of its own, which one setting multiplies. */
async function connectionsWarning(sql: Sql, { env }: Settings): Promise<string | false> {
  const processes = processCount(env.SUREHOOK_PROCESSES);
  if (processes === 1) return false;
  const needed = processes * (env.SUREHOOK_DATABASE_POOL + HOT_CONNECTIONS);
  const { max_connections } = (await sql.query<{ max_connections: string }>('SHOW max_connections'))[0]!;
  return (
    needed > Number(max_connections) &&
    `${processes} processes may open ${needed} connections, and max_connections is ${max_connections}: raise it, or lower SUREHOOK_DATABASE_POOL or SUREHOOK_PROCESSES`
  );
}

export async function checkSchema(database: Database): Promise<Findings> {
  if (!(await isMigrated(database))) return { faults: ['The database has no Surehook schema: run `surehook migrate`'] };
  const applied = (await database.query<{ name: string }>('SELECT name FROM surehook.migrations')).map(
    ({ name }) => name,
  );
  const known = SCHEMA.migrations.map(({ name }) => name);
  const pending = known.filter((name) => !applied.includes(name));
  const { fault } = await readEventPublication(database);
  return {
    summary: `${applied.length} migrations`,
    faults: [
      pending.length > 0 && `Not yet applied: ${pending.join(', ')}: run \`surehook migrate\``,
      fault && `${fault}: run \`surehook migrate\``,
    ],
    warnings: [
      applied.some((name) => !known.includes(name)) &&
        'A later version of Surehook has migrated this database: upgrade this copy',
    ],
  };
}

export async function checkSlot(sql: Sql): Promise<Findings> {
  const name = await eventSlotName(sql);
  const slot = await readSlot(sql, name);
  if (!slot) {
    const [full] = await sql.query(
      "SELECT FROM pg_replication_slots HAVING count(*) >= current_setting('max_replication_slots')::int",
    );
    const cure = full ? 'drop an unused slot or raise max_replication_slots, then run' : 'run';
    return { faults: [`The slot ${name} does not exist: ${cure} \`surehook migrate\` as a role with REPLICATION`] };
  }
  const mebibytes = Math.round(slot.retained_bytes / 2 ** 20);
  return {
    summary: `${name}, keeping ${mebibytes} MiB of WAL`,
    faults: [slot.invalidated && 'Postgres has invalidated the slot: start the relay, which makes a new one'],
    warnings: [
      !slot.active && 'No relay reads the slot, so no webhook goes out: start `surehook serve relay` or `serve all`',
      slot.active && mebibytes > 1024 && 'The slot keeps over 1 GiB of WAL: look for long transactions, and at Kafka',
    ],
  };
}
