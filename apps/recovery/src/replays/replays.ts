import { Injectable } from '@nestjs/common';
import { NotFound, printable } from '#surehook/domain';
import { type Caller, decodeCursor, findEndpoint, type Page, scopeOf, tenantScope, toPage } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { requireSendable } from '../endpoints/require-sendable';
import { planReplay, saveReplay } from './plan-replay';
import type { NewReplay, Replay, ReplayFilters } from './replay-schemas';

const VISIBLE_REPLAYS = `
  SELECT r.id, p.tenant_id, p.id AS endpoint_id, r.include, r.type, r.since, r.until, false AS dry_run, r.status,
    r.total, r.succeeded, r.failed, r.created_at, r.finished_at
  FROM surehook_recovery.replays r JOIN surehook.endpoints p USING (endpoint)
  WHERE ($1::text IS NULL OR p.tenant_id = $1)`;

@Injectable()
export class Replays {
  constructor(private readonly database: Database) {}

  async create(caller: Caller, wanted: NewReplay): Promise<Replay> {
    const scope = { ...caller, tenantId: tenantScope(caller, wanted.tenant_id) };
    const { endpoint, tenant_id, deleted } = await findEndpoint(this.database, scope, wanted.endpoint_id);
    if (deleted) throw new NotFound('endpoint');
    if (!wanted.dry_run) await requireSendable(this.database, endpoint);
    const plan = await planReplay(this.database, endpoint, wanted);
    if (!wanted.dry_run) return this.get(caller, await saveReplay(this.database, plan));
    const { include, type, since, until, total, created_at } = plan;
    const asked = { tenant_id, endpoint_id: wanted.endpoint_id, include, type, since, until, dry_run: true };
    return { id: null, ...asked, status: 'done', total, succeeded: 0, failed: 0, created_at, finished_at: created_at };
  }

  async get(caller: Caller, id: string): Promise<Replay> {
    const [replay] = await this.database.query<Replay>(`${VISIBLE_REPLAYS} AND r.id = $2`, [caller.tenantId, id]);
    if (!replay) throw new NotFound('replay');
    return replay;
  }

  async list(caller: Caller, filters: ReplayFilters): Promise<Page<Replay>> {
    const { status, cursor, limit } = filters;
    const scope = await scopeOf(this.database, caller, filters);
    const rows = await this.database.query<Replay>(
      `${VISIBLE_REPLAYS} AND ($2::int IS NULL OR r.endpoint = $2) AND ($3::text IS NULL OR r.status = $3)
         AND ($4::text IS NULL OR r.id < $4)
       ORDER BY r.id DESC LIMIT $5`,
      [scope.tenantId, scope.endpoint, status, decodeCursor(printable(64), cursor), limit + 1],
    );
    return toPage(
      rows,
      limit,
      ({ id }) => id,
      (replay) => replay,
    );
  }

  /** Stops the feed. The runs that it has started go on. */
  async cancel(caller: Caller, id: string): Promise<Replay> {
    await this.get(caller, id);
    await this.database.query(
      `UPDATE surehook_recovery.replays SET status = 'cancelled', finished_at = now() WHERE id = $1 AND status = 'running'`,
      [id],
    );
    return this.get(caller, id);
  }
}
