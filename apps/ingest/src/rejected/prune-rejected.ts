import { ERASED_TENANTS } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Lifecycle, Settings } from '#surehook/runtime';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';

const CHUNK = 500;

const PRUNE_CHUNK = `
  DELETE FROM surehook_ingest.rejected_inputs WHERE position = ANY(ARRAY(
    SELECT position FROM surehook_ingest.rejected_inputs WHERE rejected_at < $1
    UNION ALL
    SELECT position FROM ${ERASED_TENANTS} erased JOIN surehook_ingest.rejected_inputs r USING (tenant_id)
    WHERE r.generation < erased.generation
    LIMIT ${CHUNK}))
  RETURNING 1`;

/** Removes rejected inputs that are past the retention, or belong to a deleted tenant. */
@Injectable()
export class RejectedPruner implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.upkeep('pruning rejected inputs', this.settings.pruneIntervalMs, async () => {
      const cutoff = new Date(Date.now() - this.settings.env.SUREHOOK_RETENTION);
      return (await this.database.query(PRUNE_CHUNK, [cutoff])).length > 0;
    });
  }
}
