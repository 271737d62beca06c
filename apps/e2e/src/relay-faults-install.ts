import { join } from 'node:path';
import { LocalPostgres } from '#surehook/local';
import { createDatabase, createInstall, eventually, startReceiver } from '#surehook/testing';
import { idsAt, insertRows, metricOf, SourcesFile, standardTable } from './outbox-fixtures';

export const file = new SourcesFile();
export const STORE = 'event store';
export const SOURCES = [STORE, 'cdc', 'poll'];
export let surehook, receiver, postgres, db, hook, relay, outboxes;

/** For the tests of one file: a relay by itself, with three sources on a Postgres that may be crashed. */
export function useRelayInstall() {
  beforeAll(async () => {
    postgres = await LocalPostgres.start({ dir: join(file.dir, 'postgres'), settings: { fsync: 'off' } });
    [db, receiver] = await Promise.all([createDatabase(postgres.url), startReceiver()]);
    await db.sql(standardTable('cdc') + standardTable('poll'));
    outboxes = ['cdc', 'poll'].map((mode) => ({ name: mode, url: db.url, table: mode, mode, tenant_id: 'acme' }));
    const env = { SUREHOOK_SOURCES: file.write(outboxes), SUREHOOK_RELAY_TIMEOUT: '3s' };
    surehook = await createInstall({ env, database: await createDatabase(postgres.url) });
    // Without recovery, whose repair would hide a job that the relay lost.
    await surehook.start(['control ingest delivery', 'relay']);
    relay = surehook.service('relay');
    hook = receiver.at();
    await surehook.api.createEndpoint({ tenant_id: 'acme', url: hook.url });
  });
  afterAll(async () => {
    await surehook?.stop();
    await Promise.all([receiver?.close(), db?.pool.end()]);
    await postgres?.stop();
    file.remove();
  });
}

export const holds = (copy, sources = SOURCES) =>
  eventually(async () =>
    (await Promise.all(sources.map((name) => metricOf(copy, 'active', name)))).every((on) => on === 1),
  );
export const arrive = (prefix, count) => hook.until(() => idsAt(hook, prefix).size === count);
export const source = async (name) => (await surehook.api.list('/v1/sources')).find((each) => each.name === name);
export const slotOf = async (name) =>
  (await surehook.sql('SELECT slot FROM surehook.relay_sources WHERE name = $1', [name]))[0].slot;
export const dropSlot = async (name, sql) => {
  const slot = await slotOf(name);
  await eventually(() => sql.sql('SELECT pg_drop_replication_slot($1)', [slot]));
};

/** Writes 15 events, five through each source. */
export async function write(prefix) {
  await db.sql(insertRows('cdc', `${prefix}-cdc`, 5) + insertRows('poll', `${prefix}-poll`, 5));
  for (let n = 1; n <= 5; n++) await surehook.api.publish({ tenant_id: 'acme', id: `${prefix}-http${n}` });
}
