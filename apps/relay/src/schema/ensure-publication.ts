import { readEventPublication, remakeEventPublication } from '#surehook/ledger';
import { EVENT_STORE, INSUFFICIENT_PRIVILEGE, type Sql } from '#surehook/postgres';
import { log, OperatorError } from '#surehook/runtime';
import type { DatabaseError } from 'pg';

/** Makes the event store's publication again if it is gone or lacks something. Gives its version. */
export async function ensureEventPublication(sql: Sql): Promise<string> {
  const found = await readEventPublication(sql);
  if (found.fault) {
    await remakeEventPublication(sql).catch(({ code, message }: DatabaseError) => {
      throw new OperatorError(
        code === INSUFFICIENT_PRIVILEGE
          ? `${found.fault}, and this role may not make it: run \`surehook migrate\` as the owner of the tables and the publication`
          : `${found.fault}, and could not be made again: ${message}`,
      );
    });
  }
  const { version, fault } = found.fault ? await readEventPublication(sql) : found;
  if (fault) throw new OperatorError(fault);
  await notePublication(sql, { source: EVENT_STORE, version: version!, remade: Boolean(found.fault) });
  return version!;
}

/**
 * Puts a source's publication on record. If it is not the one that was, the slot may have passed over rows without an
 * error, and that counts as a lost slot: there is an alarm, and a scan is due. `own` is Surehook's database.
 */
export async function notePublication(
  own: Sql,
  { source, version, remade }: { source: string; version: string; remade: boolean },
): Promise<void> {
  const [known] = await own.query<{ slot: string | null; publication_version: string | null }>(
    'SELECT slot, publication_version FROM surehook_relay.sources WHERE name = $1',
    [source],
  );
  if (known?.publication_version === version) return;
  // With no version on record, as after an upgrade, only the need to make it shows that it was lost.
  const lost = Boolean(known?.slot && (known.publication_version !== null || remade));
  await own.query(
    `INSERT INTO surehook_relay.sources (name, publication_version) VALUES ($1, $2)
     ON CONFLICT (name) DO UPDATE SET publication_version = $2${lost ? ', scanned = NULL, slot_lost_at = now()' : ''}`,
    [source, version],
  );
  if (lost)
    log.error({ source }, 'the publication was dropped or changed; it is whole again, and what it missed is sent');
}
