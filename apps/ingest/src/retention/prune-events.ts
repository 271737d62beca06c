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

/** Removes events that are past the retention, and the feeds of deleted tenants. */
@Injectable()
export class EventPruner implements OnApplicationBootstrap {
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
    for (const stream of await feedsWithOldEvents(this.database, cutoff)) {
      let above: number | undefined = 0;
      while (above !== undefined && !this.lifecycle.stopping.aborted)
        above = await this.pruneChunk(stream, above, cutoff);
    }
  }

  /** Gives the sequence to go on from, if the feed may have more old events. */
  private pruneChunk(stream: number, above: number, cutoff: Date): Promise<number | undefined> {
    return this.database.transaction(async (sql) => {
      const old = await oldEvents(sql, { stream, above, cutoff, limit: CHUNK });
      const sequences = old.filter(({ expired }) => expired).map(({ sequence }) => sequence);
      if (sequences.length > 0) await sql.query(PURGE, [stream, sequences, sequences.at(-1)]);
      return old[CHUNK - 1]?.sequence;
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
