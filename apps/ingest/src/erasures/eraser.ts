import { ERASED_TENANTS, ERASURE_POLL_MS, isFollowed } from '#surehook/ledger';
import { Database, type Sql } from '#surehook/postgres';
import { Lifecycle, log, Settings } from '#surehook/runtime';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { clearNotices, eraseEvents, type Selection } from './erase-events';
import { eraseRejected } from './erase-rejected';
import { kafkaCopiesUntil } from './kafka-copies';

interface Row extends Selection {
  id: string;
  tenant_id: string;
  searched_through: number;
  events: number;
}

// Oldest first, since an erasure passes over the events of an earlier one, and so must not finish before it.
const oldest = (condition: string): string => `
  SELECT * FROM surehook_ingest.erasures WHERE finished_at IS NULL AND ${condition} ORDER BY created_at, id LIMIT 1`;

const ADD_EVENTS = 'UPDATE surehook_ingest.erasures SET events = events + $2 WHERE id = $1';
const ADD_INPUTS = `
  UPDATE surehook_ingest.erasures SET rejected_inputs = rejected_inputs + $2,
    searched_through = coalesce($3::bigint, searched_through), selector = CASE WHEN $3 IS NOT NULL THEN selector END
  WHERE id = $1`;
const FINISH = 'UPDATE surehook_ingest.erasures SET finished_at = now(), kafka_copies_until = $2 WHERE id = $1';

const PRUNE = `
  DELETE FROM surehook_ingest.erasures x USING ${ERASED_TENANTS} deleted
  WHERE x.tenant_id = deleted.tenant_id AND x.generation < deleted.generation AND x.finished_at IS NOT NULL`;

/**
 * Carries erasures out: the events, then the rejected inputs, and after history and recovery have done their parts,
 * the notices. Each chunk is one commit with its progress, so any copy of ingest can go on after a crash.
 */
@Injectable()
export class Eraser implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.upkeep('erasing events', ERASURE_POLL_MS, async () => {
      if ((await this.database.query(oldest('true'))).length === 0) return false;
      return this.database.transaction(async (sql) => (await this.finishNext(sql)) || this.eraseChunk(sql));
    });
    this.lifecycle.upkeep("pruning deleted tenants' erasures", this.settings.pruneIntervalMs, async () => {
      await this.database.query(PRUNE);
    });
  }

  private async eraseChunk(sql: Sql): Promise<boolean> {
    const [erasure] = await sql.query<Row>(`${oldest('selector IS NOT NULL')} FOR UPDATE`);
    if (!erasure) return false;
    const events = await eraseEvents(sql, erasure);
    if (events > 0) {
      await sql.query(ADD_EVENTS, [erasure.id, events]);
    } else {
      const { removed, through } = await eraseRejected(sql, erasure);
      await sql.query(ADD_INPUTS, [erasure.id, removed, through]);
    }
    return true;
  }

  private async finishNext(sql: Sql): Promise<boolean> {
    const [erasure] = await sql.query<Row>(`${oldest('selector IS NULL')} FOR UPDATE`);
    if (!erasure || !(await isFollowed(sql, erasure.id))) return false;
    const { id, tenant_id, events } = erasure;
    if (events > 0) await clearNotices(sql, tenant_id);
    await sql.query(FINISH, [id, kafkaCopiesUntil(this.settings)]);
    log.info({ erasure_id: id, tenant_id, events }, 'finished an erasure');
    return true;
  }
}
