import { Injectable } from '@nestjs/common';
import { NotFound, printable, tenantScope } from '#surehook/domain';
import { findEndpoint, findReplays, holdRetention, recordEndpointActivity, scopeOf } from '#surehook/ledger';
import { type Caller, decodeCursor, type Page, toPage } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { refuseForPull } from '../endpoints/refuse-pull';
import { requireSendable } from '../endpoints/require-sendable';
import { planReplay, saveReplay } from './plan-replay';
import type { NewReplay, Replay, ReplayFilters } from './replay-schemas';

const CANCEL = `
  UPDATE surehook_recovery.replays SET status = 'cancelled', finished_at = now()
  WHERE id = $1 AND status = 'running' RETURNING endpoint`;

@Injectable()
export class Replays {
  constructor(private readonly database: Database) {}

  async create(caller: Caller, wanted: NewReplay): Promise<Replay> {
    const scope = { ...caller, tenantId: tenantScope(caller, wanted.tenant_id) };
    const { endpoint, tenant_id, deleted } = await findEndpoint(this.database, scope, wanted.endpoint_id);
    if (deleted) throw new NotFound('endpoint');
    await refuseForPull(this.database, endpoint, 'replay');
    if (!wanted.dry_run) return this.get(caller, await this.start(caller, endpoint, wanted));
    const plan = await this.database.lists.read(tenant_id, (sql) => planReplay(sql, endpoint, wanted));
    const { include, type, channel, event_id, since, until, total, created_at } = plan;
    const asked = {
      tenant_id,
      endpoint_id: wanted.endpoint_id,
      include,
      type,
      channel,
      event_id,
      since,
      until,
      dry_run: true,
    };
    return {
      id: null,
      ...asked,
      status: 'done',
      total,
      counting: false,
      succeeded: 0,
      failed: 0,
      created_at,
      finished_at: created_at,
    };
  }

  async get(caller: Caller, id: string): Promise<Replay> {
    const lists = this.database.lists.of(caller.tenantId);
    const [replay] = await findReplays<Replay>(lists, { ...(await scopeOf(lists, caller, {})), id }, 1);
    if (!replay) throw new NotFound('replay');
    return replay;
  }

  async list(caller: Caller, filters: ReplayFilters): Promise<Page<Replay>> {
    const { status, cursor, limit } = filters;
    const scope = await scopeOf(this.database, caller, filters);
    const before = decodeCursor(printable(64), cursor);
    const rows = await findReplays<Replay>(
      this.database.lists.of(scope.tenantId),
      { ...scope, status, before },
      limit + 1,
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
    await this.database.transaction(async (sql) => {
      const [stopped] = await sql.query<{ endpoint: number }>(CANCEL, [id]);
      if (!stopped) return;
      await recordEndpointActivity(sql, caller, stopped.endpoint, { action: 'replay.cancelled', targetId: id });
    });
    return this.get(caller, id);
  }

  private async start(caller: Caller, endpoint: number, wanted: NewReplay): Promise<string> {
    await requireSendable(this.database, endpoint);
    return this.database.transaction(async (sql) => {
      await holdRetention(sql, endpoint);
      return saveReplay(sql, caller, await planReplay(sql, endpoint, wanted));
    });
  }
}
