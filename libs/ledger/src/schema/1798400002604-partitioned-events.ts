import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * Puts a partitioned table in the place of `events`, with the old one as its partition of loose events. No row moves.
 * The name, the columns and what the relay is sent stay the same, so release 0.1.0 goes on working.
 */
export class PartitionedEvents1798400002604 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- These two are all that ingest's role, which owns no table, may do to the partitions.
      CREATE FUNCTION surehook_ingest.begin_period(next integer)
      RETURNS void SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
        DECLARE
          name text := 'surehook_ingest.events_' || -next;
        BEGIN
          INSERT INTO surehook_ingest.periods (period, began_at) VALUES (next, clock_timestamp());
          EXECUTE format('CREATE TABLE %s (LIKE surehook_ingest.events_loose INCLUDING INDEXES INCLUDING STORAGE INCLUDING COMPRESSION)
                          WITH (toast_tuple_target = 128)', name);
          EXECUTE format('ALTER TABLE surehook_ingest.events ATTACH PARTITION %s FOR VALUES FROM (%s) TO (%s)', name, next, next + 1);
          -- No insert names a period. This waits for those that are under way, so none reaches a period that has ended.
          EXECUTE format('ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN period SET DEFAULT %s', next);
          UPDATE surehook_ingest.periods SET ended_at = clock_timestamp() WHERE period = next + 1;
        END
      $$ LANGUAGE plpgsql;

      CREATE FUNCTION surehook_ingest.drop_period(old integer)
      RETURNS void SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
        BEGIN
          DELETE FROM surehook_ingest.periods WHERE period = old AND ended_at IS NOT NULL;
          IF FOUND THEN EXECUTE format('DROP TABLE surehook_ingest.events_%s', -old); END IF;
        END
      $$ LANGUAGE plpgsql;

      CREATE VIEW surehook.periods AS SELECT * FROM surehook_ingest.periods;

      -- In the order in which readers take their locks: a view, and then its tables.
      LOCK surehook.events;
      ALTER TABLE surehook_ingest.events RENAME TO events_loose;
      -- Each partition has its own indexes. It is the feed's lock that keeps sequences and ids unique across them.
      CREATE TABLE surehook_ingest.events (LIKE surehook_ingest.events_loose INCLUDING DEFAULTS INCLUDING STORAGE)
        PARTITION BY RANGE (period);
      ALTER TABLE surehook_ingest.events ATTACH PARTITION surehook_ingest.events_loose FOR VALUES FROM (0) TO (MAXVALUE);
      SELECT surehook_ingest.begin_period(-1);

      -- A publication that is broken stays so, for the step that mends it also sends what it missed.
      DO $$ BEGIN
        IF EXISTS (SELECT FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid
                   WHERE pubname = 'surehook' AND prrelid = 'surehook_ingest.events_loose'::regclass AND prqual IS NULL) THEN
          ALTER PUBLICATION surehook SET (publish_via_partition_root = true);
          ALTER PUBLICATION surehook DROP TABLE surehook_ingest.events_loose;
          ALTER PUBLICATION surehook
            ADD TABLE surehook_ingest.events (stream, sequence, accepted_at, endpoints, test, traceparent, period);
        END IF;
      END $$;

      -- A view stays with a table that is renamed.
      CREATE OR REPLACE VIEW surehook.events AS
        SELECT sequence, accepted_at, stream, test, id, original_id, type, api_version, subject, endpoints, traceparent,
               body, channels, tags, erasure, period
        FROM surehook_ingest.events;

      CREATE OR REPLACE VIEW surehook.owed AS
        SELECT endpoint, stream, sequence, 1 AS run, accepted_at AS started_at
        FROM surehook_ingest.events, unnest(endpoints) AS endpoint
        UNION ALL
        SELECT endpoint, stream, sequence, run, created_at FROM surehook_recovery.replay_items;

      -- The commit that drops a period thereby moves purged_through, with no need to lock and write every feed.
      CREATE OR REPLACE VIEW surehook.streams AS
        SELECT s.stream, s.tenant_id, s.last_sequence, s.last_accepted_at,
               greatest(s.purged_through, CASE WHEN s.swept_period > (SELECT max(period) FROM surehook_ingest.periods)
                                               THEN s.swept_through END) AS purged_through,
               s.created_at
        FROM surehook_ingest.streams s LEFT JOIN surehook_control.tenants t ON t.id = s.tenant_id
        WHERE s.generation = coalesce(t.generation, 0);
    `);
  }
}
