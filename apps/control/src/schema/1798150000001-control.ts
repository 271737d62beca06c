import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Control1798150000001 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SCHEMA surehook_control;

      CREATE TABLE surehook_control.tenants (
        id text PRIMARY KEY,
        name text,
        metadata jsonb,
        -- Deleting a tenant starts its next generation, which disowns the old feed at once.
        generation integer NOT NULL DEFAULT 0,
        deleted boolean NOT NULL DEFAULT false,
        -- Goes up in each transaction that changes which events go to which endpoints.
        routing_version integer NOT NULL DEFAULT 0,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE surehook_control.endpoints (
        endpoint integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        id text NOT NULL UNIQUE,
        tenant_id text NOT NULL,
        url text NOT NULL,
        description text,
        event_types text[],
        api_versions text[],
        payload text NOT NULL DEFAULT 'full',
        legacy_signature jsonb,
        timeout_ms integer,
        max_concurrency integer NOT NULL DEFAULT 16,
        rate_limit double precision,
        notify_emails text[] NOT NULL DEFAULT '{}',
        sealed text,
        -- What lists may show of the sealed part.
        header_names text[] NOT NULL DEFAULT '{}',
        has_credentials boolean NOT NULL DEFAULT false,
        idempotency_key text,
        -- Goes up with each change, so that workers know when to read the row again.
        version integer NOT NULL DEFAULT 1,
        created_at timestamptz NOT NULL DEFAULT now(),
        updated_at timestamptz NOT NULL DEFAULT now(),
        -- A deleted endpoint keeps its row, without secrets, for the delivery log. An erased tenant's do not.
        deleted_at timestamptz,
        UNIQUE (tenant_id, idempotency_key)
      );

      CREATE TABLE surehook_control.keys (
        id text PRIMARY KEY,
        hash text NOT NULL UNIQUE,
        role text NOT NULL,
        tenant_id text,
        description text,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE surehook_control.event_types (
        type text PRIMARY KEY,
        description text,
        -- JSON text, so that an example is sent as it was written.
        example text,
        schema text,
        enforce boolean NOT NULL DEFAULT false,
        updated_at timestamptz NOT NULL DEFAULT now()
      );
    `);
  }
}
