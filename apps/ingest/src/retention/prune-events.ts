import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '#surehook/postgres';
import { Lifecycle, Settings } from '#surehook/runtime';

/** Small, since the relay's decoding stalls for as long as a transaction is big. */
const CHUNK = 1000;

const FEEDS_WITH_OLD_EVENTS = `
  SELECT s.stream FROM surehook.streams s
  WHERE s.created_at < $1
    AND (SELECT accepted_at FROM surehook_ingest.events e WHERE e.stream = s.stream ORDER BY sequence LIMIT 1) < $1`;

// An event stays while any run of any of its deliveries is unfinished, or ended after the cutoff.
const PRUNE_CHUNK = `
  WITH old AS MATERIALIZED (
    SELECT * FROM (SELECT sequence, accepted_at, endpoints FROM surehook_ingest.events
                   WHERE stream = $1 AND sequence > $2 ORDER BY sequence LIMIT ${CHUNK}) next
    WHERE accepted_at < $3
  ), runs AS (
    SELECT endpoint, sequence, 1 AS run FROM old, unnest(endpoints) AS endpoint
    UNION ALL
    SELECT r.endpoint, r.sequence, r.run FROM surehook.endpoints p JOIN surehook.replay_items r USING (endpoint)
    WHERE p.stream = $1 AND r.sequence > $2 AND r.sequence <= (SELECT max(sequence) FROM old)
  ), finished AS (
    SELECT sequence FROM old
    EXCEPT
    SELECT sequence FROM runs r
    WHERE (SELECT d.run >= r.run AND d.status <> 'pending' AND d.updated_at < $3 FROM surehook.deliveries d
           WHERE d.endpoint = r.endpoint AND d.sequence = r.sequence) IS NOT TRUE
  ), deleted AS (
    DELETE FROM surehook_ingest.events WHERE stream = $1 AND sequence = ANY(ARRAY(SELECT sequence FROM finished))
    RETURNING sequence
  ), marked AS (
    UPDATE surehook_ingest.streams SET purged_through = (SELECT max(sequence) FROM deleted)
    WHERE stream = $1 AND purged_through < (SELECT max(sequence) FROM deleted)
  )
  SELECT count(*) AS seen, max(sequence) AS last FROM old`;

const LOCK_ERASED_FEED = `
  SELECT s.stream FROM surehook_ingest.streams s JOIN surehook.tenant_versions v USING (tenant_id)
  WHERE s.generation < v.generation LIMIT 1 FOR UPDATE OF s SKIP LOCKED`;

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
    this.lifecycle.every('pruning old events', this.settings.pruneIntervalMs, () => this.pruneOld());
    this.lifecycle.every('erasing deleted tenants', this.settings.pruneIntervalMs, () => this.eraseChunk());
  }

  private async pruneOld(): Promise<void> {
    const cutoff = new Date(Date.now() - this.settings.env.SUREHOOK_RETENTION);
    for (const { stream } of await this.database.query<{ stream: number }>(FEEDS_WITH_OLD_EVENTS, [cutoff])) {
      let chunk = { seen: CHUNK, last: 0 };
      while (chunk.seen === CHUNK && !this.lifecycle.stopping.aborted) {
        chunk = (await this.database.query<typeof chunk>(PRUNE_CHUNK, [stream, chunk.last, cutoff]))[0]!;
      }
    }
  }

  private eraseChunk(): Promise<boolean> {
    // Under the stream's lock, so that a batch that began before the deletion leaves no event behind.
    return this.database.transaction(async (sql) => {
      const [erased] = await sql.query<{ stream: number }>(LOCK_ERASED_FEED);
      if (!erased) return false;
      const deleted = await sql.query(ERASE_CHUNK, [erased.stream]);
      if (deleted.length < CHUNK)
        await sql.query('DELETE FROM surehook_ingest.streams WHERE stream = $1', [erased.stream]);
      return true;
    });
  }
}
