import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Database, type Sql } from '#surehook/postgres';
import { Lifecycle, Settings } from '#surehook/runtime';

const CHUNK = 1000;

const PRUNE = `
  DELETE FROM surehook_control.activity WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM surehook_control.activity WHERE at < $1 ORDER BY at LIMIT ${CHUNK} FOR UPDATE SKIP LOCKED
  )) RETURNING 1`;

@Injectable()
export class ActivityRetention implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    const { env, pruneIntervalMs } = this.settings;
    this.lifecycle.upkeep('pruning the activity log', pruneIntervalMs, async () => {
      const oldestKept = new Date(Math.max(0, Date.now() - env.SUREHOOK_ACTIVITY_RETENTION));
      return (await this.database.query(PRUNE, [oldestKept])).length === CHUNK;
    });
  }
}

/** An erased tenant's URLs and other details go with it. Who did what, and when, stays. */
export async function forgetChanges(sql: Sql, tenantId: string): Promise<void> {
  await sql.query(
    `UPDATE surehook_control.activity SET changes = '{}' WHERE tenant_id = $1 AND changes::text <> '{}'`,
    [tenantId],
  );
}
