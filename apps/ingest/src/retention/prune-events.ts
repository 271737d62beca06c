import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { feedsWithOldEvents, lockErasedFeed, oldEvents } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Lifecycle, Settings } from '#surehook/runtime';

/** Small, since the relay's decoding stalls for as long as a transaction is big. */
const CHUNK = 1000;

const PURGE = `
  WITH deleted AS (DELETE FROM surehook_ingest.events WHERE stream = $1 AND sequence = ANY($2))
  UPDATE surehook_ingest.streams SET purged_through = $3 WHERE stream = $1 AND purged_through < $3`;

const ERASE_CHUNK = `
  DELETE FROM surehook_ingest.events WHERE stream = $1 AND sequence = ANY(ARRAY(
    SELECT sequence FROM surehook_ingest.events WHERE stream = $1 ORDER BY sequence LIMIT ${CHUNK}))
  RETURNING 1`;

/** The passes of a lap go on where the last one stopped, so an event that must stay is looked at once in each lap. */
interface Lap {
  endsAt: number;
  /** No event grows old before the lap ends. */
  isIdle: boolean;
  /** For each feed, the last sequence that has been looked at. */
  reached: Map<number, number>;
}

/** Removes events that are past the retention, and the feeds of deleted tenants. */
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
    const cutoff = new Date(Date.now() - this.settings.env.SUREHOOK_RETENTION);
    const { isIdle, reached } = await this.currentLap(cutoff);
    if (isIdle) return;
    for (const stream of await feedsWithOldEvents(this.database, cutoff)) {
      for (let more = true; more && !this.lifecycle.stopping.aborted;) {
        const seen = await this.pruneChunk(stream, reached.get(stream) ?? 0, cutoff);
        if (seen.length > 0) reached.set(stream, seen.at(-1)!);
        more = seen.length === CHUNK;
      }
    }
  }

  private async currentLap(cutoff: Date): Promise<Lap> {
    const [now, { pruneRestMs }] = [performance.now(), this.settings];
    if (this.lap && now < this.lap.endsAt) return this.lap;
    const due = await feedsWithOldEvents(this.database, new Date(cutoff.getTime() + pruneRestMs));
    return (this.lap = { endsAt: now + pruneRestMs, isIdle: due.length === 0, reached: new Map() });
  }

  /** Gives the sequences of the old events that it looked at. */
  private pruneChunk(stream: number, above: number, cutoff: Date): Promise<number[]> {
    return this.database.transaction(async (sql) => {
      const old = await oldEvents(sql, { stream, above, cutoff, limit: CHUNK });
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
      if (deleted.length < CHUNK) await sql.query('DELETE FROM surehook_ingest.streams WHERE stream = $1', [stream]);
      return true;
    });
  }
}
