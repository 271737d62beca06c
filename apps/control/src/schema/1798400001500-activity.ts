import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class Activity1798400001500 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- It has no foreign key, since an entry outlives what it is about.
      CREATE TABLE surehook_control.activity (
        at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
        id text NOT NULL,
        actor text NOT NULL,
        role text NOT NULL,
        ip text,
        forwarded_for text,
        action text NOT NULL,
        tenant_id text,
        generation integer NOT NULL,
        endpoint_id text,
        target_id text,
        changes json NOT NULL,
        PRIMARY KEY (at, id)
      );
      CREATE INDEX activity_by_tenant ON surehook_control.activity (tenant_id, at, id);
      CREATE INDEX activity_by_endpoint ON surehook_control.activity (endpoint_id, at, id);
      CREATE INDEX activity_by_actor ON surehook_control.activity (actor, at, id);
      CREATE INDEX activity_by_action ON surehook_control.activity (action, at, id);
    `);
  }
}
