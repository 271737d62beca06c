import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

/** What a service may read of the tables that others own. */
export class Views1798150000050 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE VIEW surehook.tenant_versions AS
        SELECT id AS tenant_id, generation, routing_version FROM surehook_control.tenants;

      CREATE VIEW surehook.streams AS
        SELECT s.stream, s.tenant_id, s.last_sequence, s.last_accepted_at, s.purged_through, s.created_at
        FROM surehook_ingest.streams s LEFT JOIN surehook_control.tenants t ON t.id = s.tenant_id
        WHERE s.generation = coalesce(t.generation, 0);

      CREATE VIEW surehook.tenants AS
        SELECT t.id, t.name, t.metadata, s.stream, least(t.created_at, s.created_at) AS created_at
        FROM surehook_control.tenants t
        LEFT JOIN surehook_ingest.streams s ON s.tenant_id = t.id AND s.generation = t.generation
        WHERE NOT t.deleted OR s.stream IS NOT NULL
        UNION ALL
        SELECT s.tenant_id, NULL, NULL, s.stream, s.created_at FROM surehook_ingest.streams s
        WHERE NOT EXISTS (SELECT FROM surehook_control.tenants t WHERE t.id = s.tenant_id);

      CREATE VIEW surehook.endpoints AS
        SELECT e.*, s.stream, coalesce(h.status, 'enabled') AS status
        FROM surehook_control.endpoints e
        LEFT JOIN surehook_control.tenants t ON t.id = e.tenant_id
        LEFT JOIN surehook_ingest.streams s ON s.tenant_id = e.tenant_id AND s.generation = t.generation
        LEFT JOIN surehook_recovery.endpoint_states h ON h.endpoint = e.endpoint;

      CREATE VIEW surehook.endpoint_health AS
        SELECT e.endpoint, coalesce(s.status, 'enabled') AS status, s.disabled_reason,
               coalesce(s.failure_streak, 0) AS failure_streak, s.failing_since, s.last_error, s.last_status_code,
               coalesce(h.backlog, 0) AS backlog, h.waiting_on
        FROM surehook_control.endpoints e
        LEFT JOIN surehook_recovery.endpoint_states s ON s.endpoint = e.endpoint
        LEFT JOIN surehook_delivery.holds h ON h.endpoint = e.endpoint;

      CREATE VIEW surehook.keys AS SELECT * FROM surehook_control.keys;
      CREATE VIEW surehook.event_types AS SELECT * FROM surehook_control.event_types;
      CREATE VIEW surehook.events AS SELECT * FROM surehook_ingest.events;
      CREATE VIEW surehook.backlog AS SELECT * FROM surehook_delivery.backlog;
      CREATE VIEW surehook.holds AS SELECT * FROM surehook_delivery.holds;
      CREATE VIEW surehook.deliveries AS SELECT * FROM surehook_history.deliveries WHERE run > 0;
      CREATE VIEW surehook.listed_deliveries AS SELECT endpoint, sequence, status FROM surehook_history.deliveries;
      CREATE VIEW surehook.listed_feeds AS SELECT * FROM surehook_history.listed_feeds;
      CREATE VIEW surehook.attempts AS SELECT * FROM surehook_history.attempts;
      CREATE VIEW surehook.replay_items AS SELECT * FROM surehook_recovery.replay_items;
      CREATE VIEW surehook.endpoint_states AS SELECT * FROM surehook_recovery.endpoint_states;

      -- Where a delivery stands. Until its latest run has a fact it is pending, or cancelled if that is the run's job.
      CREATE FUNCTION surehook.delivery_state(to_endpoint integer, at_sequence bigint)
      RETURNS TABLE (status text, reason text, next_attempt_at timestamptz, tried boolean) STABLE AS $$
        SELECT coalesce(d.status, CASE WHEN r.cancel THEN 'cancelled' ELSE 'pending' END),
               d.reason, d.next_attempt_at, d.run IS NOT NULL
        FROM (SELECT) one
        LEFT JOIN LATERAL (SELECT run, cancel FROM surehook.replay_items
                           WHERE endpoint = to_endpoint AND sequence = at_sequence ORDER BY run DESC LIMIT 1) r ON true
        LEFT JOIN LATERAL (SELECT * FROM surehook.deliveries
                           WHERE endpoint = to_endpoint AND sequence = at_sequence AND run >= coalesce(r.run, 1) LIMIT 1) d ON true
      $$ LANGUAGE sql;

      -- Every run of every delivery.
      CREATE VIEW surehook.owed AS
        SELECT endpoint, stream, sequence, 1 AS run, accepted_at AS started_at
        FROM surehook_ingest.events, unnest(endpoints) AS endpoint
        UNION ALL
        SELECT endpoint, stream, sequence, run, created_at FROM surehook_recovery.replay_items;

      -- The first sequence of a feed that was accepted at or after a moment; past the end if none was.
      -- Acceptance times never fall, so a bisection saves the hot path an index.
      CREATE FUNCTION surehook.sequence_at(feed integer, moment timestamptz) RETURNS bigint STABLE STRICT AS $$
        DECLARE
          low bigint := 1;
          high bigint := coalesce((SELECT max(sequence) FROM surehook.events WHERE stream = feed), 0) + 1;
          middle bigint;
        BEGIN
          WHILE low < high LOOP
            middle := (low + high) / 2;
            IF (SELECT accepted_at < moment FROM surehook.events
                WHERE stream = feed AND sequence >= middle ORDER BY sequence LIMIT 1)
            THEN low := middle + 1;
            ELSE high := middle;
            END IF;
          END LOOP;
          RETURN low;
        END
      $$ LANGUAGE plpgsql;
    `);
  }
}
