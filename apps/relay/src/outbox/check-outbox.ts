import { OutboxDatabase, slotName } from '#surehook/outbox';
import { readSlot, replicationFault, type Sql } from '#surehook/postgres';
import type { OutboxSource } from '#surehook/sources';
import { escapeIdentifier } from 'pg';
import { RETAINED_WAL_ALARM_BYTES } from '../follow-slot';
import { failoverWarnings, readReplication } from './failover-warnings';
import { inspect, type Inspection, Misconfigured } from './inspect';

export interface OutboxCheck {
  /** What keeps the outbox from being relayed, each with its cure. */
  faults: string[];
  /** What may cause trouble later. */
  warnings: string[];
}

/** Changes nothing, and never throws. */
export async function checkOutbox(source: OutboxSource): Promise<OutboxCheck> {
  const sql = new OutboxDatabase(source.url);
  try {
    return await checkUpkeep(sql, source, await inspect(sql, source));
  } catch (error) {
    return { faults: error instanceof Misconfigured ? error.faults : [(error as Error).message], warnings: [] };
  } finally {
    await sql.close();
  }
}

async function checkUpkeep(sql: Sql, source: OutboxSource, { definition, table }: Inspection): Promise<OutboxCheck> {
  const slot = await readSlot(sql, await slotName(sql, source.name));
  const mark = table.fields.dispatched_at?.name;
  const [server] = await sql.query<{ unbounded: boolean; full: boolean; indexed: boolean }>(
    `SELECT current_setting('max_slot_wal_keep_size') = '-1' AS unbounded,
            (SELECT count(*) FROM pg_replication_slots) >= current_setting('max_replication_slots')::int AS full,
            EXISTS (SELECT FROM pg_index WHERE indrelid = $1 AND strpos(pg_get_indexdef(indexrelid), $2) > 0) AS indexed`,
    [definition.oid, mark],
  );
  const { unbounded, full, indexed } = server!;
  const cdc = source.mode === 'cdc';
  const drop = `surehook outbox drop ${source.name}`;
  const key = table.key.map(({ name }) => escapeIdentifier(name)).join(', ');
  const found = (findings: (string | false | undefined)[]): string[] =>
    findings.filter((each) => typeof each === 'string');
  return {
    faults: found([
      cdc && !slot && full && 'Every replication slot is in use: drop one, or raise max_replication_slots',
      cdc && (await replicationFault(source.url)),
    ]),
    warnings: found([
      cdc &&
        unbounded &&
        "A stalled slot could fill the disk: set a bound, such as ALTER SYSTEM SET max_slot_wal_keep_size = '20GB'",
      cdc && slot?.invalidated && 'Postgres has invalidated the slot: start the relay, which makes a new one and scans',
      cdc &&
        slot &&
        slot.retained_bytes > RETAINED_WAL_ALARM_BYTES &&
        `The slot keeps over 1 GiB of WAL: start the relay, end long transactions, or run ${drop}`,
      !cdc && slot && `A slot is left from mode: cdc, and fills the disk: run ${drop}`,
      !cdc &&
        !indexed &&
        `Each poll reads the whole table: run CREATE INDEX ON ${table.table} (${key}) WHERE ${escapeIdentifier(mark!)} IS NULL`,
      ...failoverWarnings(source.mode, await readReplication(sql)),
    ]),
  };
}
