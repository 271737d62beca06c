import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Relay1798150000030 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_relay;

      -- The event store and each outbox.
      CREATE TABLE surehook_relay.sources (
        name text PRIMARY KEY,
        -- Set while a slot should exist, which tells a lost slot from a first start.
        slot text,
        slot_lost_at timestamptz,
        -- Names the table whose rows from before the slot have all been sent.
        scanned text,
        -- The rest is the latest report, and the copy of the relay that made it.
        reporter text,
        reported_at timestamptz,
        valid_until timestamptz,
        state text NOT NULL DEFAULT 'stopped',
        error text,
        lag bigint,
        retained_wal_bytes bigint
      ) WITH (fillfactor = 30);

      CREATE VIEW surehook.relay_sources AS
        SELECT name, slot, slot_lost_at, reported_at, error, lag, retained_wal_bytes,
               CASE WHEN valid_until > now() THEN state ELSE 'stopped' END AS state
        FROM surehook_relay.sources;
    `);
  }
}
