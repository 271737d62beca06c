import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { type Cutoffs, EVENTS_AT_ONCE, feedsWithOldEvents, lockErasedFeed, oldEvents } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Lifecycle, Settings } from '#surehook/runtime';

const PURGE = `
  WITH deleted AS (DELETE FROM surehook_ingest.events WHERE stream = $1 AND sequence = ANY($2))
  UPDATE surehook_ingest.streams SET purged_through = $3 WHERE stream = $1 AND purged_through < $3`;

const ERASE_CHUNK = `
  DELETE FROM surehook_ingest.events WHERE stream = $1 AND sequence = ANY(ARRAY(
    SELECT sequence FROM surehook_ingest.events WHERE stream = $1 ORDER BY sequence LIMIT ${EVENTS_AT_ONCE}))
  RETURNING 1`;

/** The passes of a lap go on where the last one stopped, so an event that must stay is looked at once in each lap. */
interface Lap {
  endsAt: number;
  /** The feeds in which an event is old, or grows old before the lap ends. */
  due: number[];
  /** For each feed, the last sequence that has been looked at. */
  reached: Map<number, number>;
}

/** Deletes, row by row, the expired events that no period's drop has taken, and the feeds of deleted tenants. */
@Injectable()
export class EventPruner implements OnApplicationBootstrap {
  private lap?: Lap;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.upkeep('pruning old events', this.settings.pruneIntervalMs, () => this.pruneOld());
    this.lifecycle.upkeep('erasing deleted tenants', this.settings.pruneIntervalMs, () => this.eraseChunk());
  }

  private async pruneOld(): Promise<void> {
    const { due, reached } = await this.currentLap();
    if (due.length === 0) return;
    const cutoffs = this.cutoffsAt(Date.now());
    for (const stream of await feedsWithOldEvents(this.database, cutoffs, due)) {
      for (let more = true; more && !this.lifecycle.stopping.aborted;) {
        const seen = await this.pruneChunk(stream, reached.get(stream) ?? 0, cutoffs);
        if (seen.length > 0) reached.set(stream, seen.at(-1)!);
        more = seen.length === EVENTS_AT_ONCE;
      }
    }
  }

  private cutoffsAt(time: number): Cutoffs {
    const { env, periodMs } = this.settings;
    return { cutoff: new Date(time - env.SUREHOOK_RETENTION), overdue: new Date(time - periodMs) };
  }

  private async currentLap(): Promise<Lap> {
    const [now, { pruneRestMs }] = [performance.now(), this.settings];
    if (this.lap && now < this.lap.endsAt) return this.lap;
    const due = await feedsWithOldEvents(this.database, this.cutoffsAt(Date.now() + pruneRestMs));
    return (this.lap = { endsAt: now + pruneRestMs, due, reached: new Map() });
  }

  /** Gives the sequences of the old events that it looked at. */
  private pruneChunk(stream: number, above: number, cutoffs: Cutoffs): Promise<number[]> {
    return this.database.transaction(async (sql) => {
      const old = await oldEvents(sql, stream, above, cutoffs);
      const sequences = old.filter(({ expired }) => expired).map(({ sequence }) => sequence);
      if (sequences.length > 0) await sql.query(PURGE, [stream, sequences, sequences.at(-1)]);
      return old.map(({ sequence }) => sequence);
    });
  }

  private eraseChunk(): Promise<boolean> {
    // Under the feed's lock, so that a batch that began before the deletion leaves no event behind.
    return this.database.transaction(async (sql) => {
      const stream = await lockErasedFeed(sql);
      if (stream === undefined) return false;
      const deleted = await sql.query(ERASE_CHUNK, [stream]);
      if (deleted.length < EVENTS_AT_ONCE)
        await sql.query('DELETE FROM surehook_ingest.streams WHERE stream = $1', [stream]);
      return true;
    });
  }
}
