import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Recovery1798150000005 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_recovery;

      -- A bulk replay: which deliveries it takes, and how far it has come.
      CREATE TABLE surehook_recovery.replays (
        id text COLLATE "C" PRIMARY KEY,
        endpoint integer NOT NULL,
        include text NOT NULL,
        type text,
        since timestamptz,
        until timestamptz,
        status text NOT NULL DEFAULT 'running',
        total integer NOT NULL,
        fed integer NOT NULL DEFAULT 0,
        tried integer NOT NULL DEFAULT 0,
        succeeded integer NOT NULL DEFAULT 0,
        failed integer NOT NULL DEFAULT 0,
        -- The sequences that it has yet to feed: above the first, up to the second.
        fed_through bigint NOT NULL,
        last_sequence bigint NOT NULL,
        -- How many more than the minimum it may have waiting for a first attempt.
        allowance double precision NOT NULL DEFAULT 0,
        -- While set, it waits for the delivery log to show all that had happened by then.
        catch_up_to timestamptz,
        created_at timestamptz NOT NULL DEFAULT now(),
        finished_at timestamptz
      );
      CREATE INDEX replays_by_endpoint ON surehook_recovery.replays (endpoint, id);
      CREATE INDEX replays_running ON surehook_recovery.replays (endpoint, id) WHERE status = 'running';

      -- Each row starts a run of a delivery, from 2 on. The relay carries it to the worker.
      CREATE TABLE surehook_recovery.replay_items (
        sequence bigint NOT NULL,
        created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        -- When to look for its outcome next; null once it has one.
        follow_at timestamptz DEFAULT clock_timestamp(),
        endpoint integer NOT NULL,
        stream integer NOT NULL,
        run integer NOT NULL,
        cancel boolean NOT NULL DEFAULT false,
        test boolean NOT NULL DEFAULT false,
        -- Whether the delivery log has been seen to hold a fact of this run.
        tried boolean NOT NULL DEFAULT false,
        traceparent text NOT NULL,
        replay_id text,
        PRIMARY KEY (endpoint, sequence, run)
      );
      CREATE INDEX replay_items_open ON surehook_recovery.replay_items (follow_at) WHERE follow_at IS NOT NULL;

      -- An endpoint with no row is enabled and healthy.
      CREATE TABLE surehook_recovery.endpoint_states (
        endpoint integer PRIMARY KEY,
        status text NOT NULL DEFAULT 'enabled',
        -- manual, gone (it answered 410) or failing.
        disabled_reason text,
        -- When it was last resumed or stopped being disabled, and the replay that came with that.
        enabled_at timestamptz,
        enable_replay_id text,

        -- The fold of its facts.
        failure_streak integer NOT NULL DEFAULT 0,
        failing_since timestamptz,
        last_error text,
        last_status_code integer,
        last_response_body text,
        succeeded_at timestamptz,
        -- The latest fact that was no success, with all the attempts of that millisecond: what tells a repeat.
        folded_at timestamptz,
        folded_keys text[] NOT NULL DEFAULT '{}',

        -- What its owner was last told: failing or disabled; null once told of its recovery.
        told text,
        untold_dead integer NOT NULL DEFAULT 0,
        untold_dead_since timestamptz,
        told_dead_at timestamptz
      ) WITH (fillfactor = 50);
      CREATE INDEX endpoint_states_untold ON surehook_recovery.endpoint_states (untold_dead_since)
        WHERE untold_dead_since IS NOT NULL;

      -- Notices as events of the tenant _surehook. The relay carries them like any user's outbox.
      CREATE TABLE surehook_recovery.outbox (
        id bigserial PRIMARY KEY,
        event_id text NOT NULL UNIQUE,
        event_type text NOT NULL,
        payload jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        tenant_id text NOT NULL
      );

      -- Notices that are still to be mailed, one row for each address.
      CREATE TABLE surehook_recovery.notices (
        id text PRIMARY KEY,
        endpoint integer NOT NULL,
        recipient text NOT NULL,
        notice jsonb NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        send_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX notices_due ON surehook_recovery.notices (send_at);
      CREATE INDEX notices_by_recipient ON surehook_recovery.notices (endpoint, recipient, created_at);

      -- Repair has looked at each feed up to here...
      CREATE TABLE surehook_recovery.repair_cursors (
        stream integer PRIMARY KEY,
        checked_through bigint NOT NULL
      ) WITH (fillfactor = 50);

      -- ...and comes back to the deliveries that had no fact yet, once they have left the backlog.
      CREATE TABLE surehook_recovery.repair_rechecks (
        endpoint integer PRIMARY KEY,
        first_sequence bigint NOT NULL,
        last_sequence bigint NOT NULL
      );
    `);
  }
}
