import type { Sql } from '#surehook/postgres';
import type { OutboxSource } from '#surehook/sources';
import { namesAsStandby } from '../visibility/standby-names';

export interface Replication {
  /** `synchronous_standby_names` */
  standbys: string;
  /** `synchronous_commit`, for the relay's role. The application's may have another. */
  commit: string;
  /** `synchronized_standby_slots`, which came with Postgres 17. */
  standby_slots: string | null;
  has_standby: boolean;
  application: string;
}

const REPLICATION = `
  SELECT current_setting('synchronous_standby_names') AS standbys, current_setting('synchronous_commit') AS commit,
         current_setting('synchronized_standby_slots', true) AS standby_slots,
         current_setting('application_name') AS application,
         EXISTS (SELECT FROM pg_replication_slots WHERE slot_type = 'physical')
           -- A logical reader is connected to a database, and a standby to none.
           OR EXISTS (SELECT FROM pg_stat_replication JOIN pg_stat_activity USING (pid) WHERE datid IS NULL) AS has_standby`;

const UNDONE = 'a webhook can go out for a commit that a failover undoes';

export async function readReplication(sql: Sql): Promise<Replication> {
  return (await sql.query<Replication>(REPLICATION))[0]!;
}

/** Where the relay cannot know whether the standby has a commit, and the setting that would close the gap. */
export function failoverWarnings(mode: OutboxSource['mode'], replication: Replication): string[] {
  const { standbys, commit, standby_slots, has_standby, application } = replication;
  const cdc = mode === 'cdc';
  if (cdc && namesAsStandby(standbys, application)) {
    return [`synchronous_standby_names matches the relay's own connection, so ${UNDONE}: name the real standbys`];
  }
  // Postgres itself then keeps each commit from the relay until those standbys have it.
  if (cdc && standby_slots) return [];

  const upgrade = standby_slots === null ? 'upgrade to Postgres 17 or later, and ' : '';
  const nameSlot = `${upgrade}name the standby's slot in synchronized_standby_slots`;
  const orSlot = cdc ? `, or ${nameSlot}` : '';
  if (standbys === '') {
    return has_standby
      ? [`No standby is synchronous, so ${UNDONE}: name one in synchronous_standby_names${orSlot}`]
      : [];
  }
  if (commit === 'off' || commit === 'local') {
    return [`Commits do not wait for the standby, so ${UNDONE}: set synchronous_commit to on${orSlot}`];
  }
  return [
    `If a COMMIT's wait for the standby is cancelled, or the primary restarts, ${UNDONE}: ` +
      `${cdc ? '' : 'use mode: cdc, '}${nameSlot}`,
  ];
}
