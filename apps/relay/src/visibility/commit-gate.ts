import type { Sql } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import type { Shipment } from '../courier';
import type { TurnContext } from '../relay-source';
import type { Insert } from '../tail/tail';
import { sees } from './snapshot';
import { namesAsStandby } from './standby-names';

/** `awaitsRelay`: their commit may be waiting for the relay's own confirmation, so nothing may wait to see them. */
export type SendInserts = (inserts: Insert[], options: { awaitsRelay: boolean }) => Promise<void>;

/** What the database said at one moment. */
interface Look {
  snapshot: string;
  standbys: string;
  application: string;
  /** When the server started, which tells it from the one that takes its place in a failover. */
  server: string;
}

const LOOK = `
  SELECT pg_current_snapshot()::text AS snapshot, current_setting('synchronous_standby_names') AS standbys,
         current_setting('application_name') AS application,
         extract(epoch FROM pg_postmaster_start_time())::text AS server`;

const WAITS_FOR_STANDBY =
  'A commit waits for a synchronous standby, and its rows wait with it: bring the standby back, or correct synchronous_standby_names';

const MAX_LOOK_INTERVAL_MS = 100;
const ROW_OVERHEAD_BYTES = 512;

/**
 * Holds rows from the log back until other sessions can see their transaction. Postgres decodes a commit before a
 * synchronous standby has it, when a failover could still undo it, but shows it only once the standby has answered.
 *
 * Each batch takes one look, which reads no table and is shared with the batches that queued meanwhile. Remembering
 * that no standby is synchronous would save that look, but let commits through just after one became so.
 */
export class CommitGate {
  /** Rows leave in the order in which they came. Once this has rejected, no more do. */
  private queue: Promise<void> = Promise.resolve();
  private looksBegun = 0;

  private constructor(
    private readonly sql: Sql,
    private readonly context: Pick<TurnContext, 'explainWait'>,
    private latest: Look,
  ) {}

  /** For one replication connection, and before it is made. */
  static async open(sql: Sql, context: Pick<TurnContext, 'explainWait'>): Promise<CommitGate> {
    return new CommitGate(sql, context, (await sql.query<Look>(LOOK))[0]!);
  }

  /** Rows count as in flight while they are held, so the tail stops reading a large transaction that must wait. */
  ship(inserts: Insert[], send: SendInserts, ending: AbortSignal): Shipment {
    const looksBefore = this.looksBegun;
    const done = new Promise<void>((resolve, reject) => {
      this.queue = this.queue.then(async () => {
        if (this.looksBegun === looksBefore) await this.look();
        const sent: Promise<void>[] = [];
        for (let rest = inserts; rest.length > 0;) {
          if (this.countFree(rest) === 0) await this.context.explainWait(WAITS_FOR_STANDBY, this.freed(rest, ending));
          const free = rest.slice(0, this.countFree(rest));
          const awaitsRelay = this.isStandby() && countSeen(this.latest.snapshot, free) < free.length;
          sent.push(send(free, { awaitsRelay }).catch(reject));
          rest = rest.slice(free.length);
        }
        void Promise.all(sent).then(() => resolve());
      });
      this.queue.catch(reject);
    });
    return { bytes: inserts.reduce((sum, insert) => sum + bytesOf(insert), 0), done };
  }

  /** How many of the first rows may go. */
  private countFree(inserts: Insert[]): number {
    const { standbys, snapshot } = this.latest;
    return standbys === '' || this.isStandby() ? inserts.length : countSeen(snapshot, inserts);
  }

  /** If Postgres takes the relay for a standby, holding a commit back could hold up every commit for ever. */
  private isStandby(): boolean {
    return namesAsStandby(this.latest.standbys, this.latest.application);
  }

  private async freed(inserts: Insert[], ending: AbortSignal): Promise<void> {
    for (let waitMs = 1; this.countFree(inserts) === 0; waitMs = Math.min(waitMs * 2, MAX_LOOK_INTERVAL_MS)) {
      ending.throwIfAborted();
      await pause(waitMs, ending);
      await this.look();
    }
  }

  private async look(): Promise<void> {
    this.looksBegun++;
    const look = (await this.sql.query<Look>(LOOK))[0]!;
    // A promoted standby gives the id of a commit that it never had to another transaction.
    if (look.server !== this.latest.server) throw new Error('Postgres has restarted or failed over');
    this.latest = look;
  }
}

/** How many of the first rows the snapshot sees. */
function countSeen(snapshot: string, inserts: Insert[]): number {
  const unseen = inserts.findIndex(({ xid }, at) => xid !== inserts[at - 1]?.xid && !sees(snapshot, xid));
  return unseen < 0 ? inserts.length : unseen;
}

function bytesOf({ row }: Insert): number {
  return Object.values(row).reduce((sum, value) => sum + (value?.length ?? 0), ROW_OVERHEAD_BYTES);
}
