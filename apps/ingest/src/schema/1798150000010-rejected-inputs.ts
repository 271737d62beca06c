import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class RejectedInputs1798150000010 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Each row holds its whole Kafka record, so that a retry needs nothing that Kafka may have dropped.
      CREATE TABLE surehook_ingest.rejected_inputs (
        position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        rejected_at timestamptz NOT NULL DEFAULT now(),
        record_offset bigint NOT NULL,
        record_timestamp bigint NOT NULL,
        partition integer NOT NULL,
        -- The tenant's generation at the time; a later one means that the tenant was erased.
        generation integer NOT NULL,
        -- A hash of the record's origin and bytes, so that one read twice is kept once.
        id text COLLATE "C" NOT NULL UNIQUE,
        topic text NOT NULL,
        outbox text,
        outbox_row text,
        tenant_id text,
        code text NOT NULL,
        reason text NOT NULL,
        key bytea,
        value bytea,
        -- JSON: pairs of a name and its value in base64.
        headers text NOT NULL
      );
      CREATE INDEX rejected_inputs_by_age ON surehook_ingest.rejected_inputs (rejected_at);
      CREATE INDEX rejected_inputs_by_tenant ON surehook_ingest.rejected_inputs (tenant_id, position);
      CREATE INDEX rejected_inputs_by_source ON surehook_ingest.rejected_inputs (coalesce(outbox, topic), position);
    `);
  }
}
