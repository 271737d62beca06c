import type { Sql } from '#surehook/postgres';
import { type Caller, maySee, tenantScope } from '../caller';
import { NotFound } from '#surehook/domain';

export interface FoundEndpoint {
  endpoint: number;
  /** Null until its tenant has an event. */
  stream: number | null;
  tenant_id: string;
  deleted: boolean;
}

/** A deleted endpoint is found too, since its deliveries stay in the log. */
export async function findEndpoint(sql: Sql, caller: Caller, id: string): Promise<FoundEndpoint> {
  const [found] = await sql.query<FoundEndpoint>(
    'SELECT endpoint, stream, tenant_id, deleted_at IS NOT NULL AS deleted FROM surehook.endpoints WHERE id = $1',
    [id],
  );
  if (!found || !maySee(caller, found.tenant_id)) throw new NotFound('endpoint');
  return found;
}

/** What a list is confined to; neither, for the admin, means every tenant. */
export interface Scope {
  tenantId?: string;
  endpoint?: number;
}

export async function scopeOf(
  sql: Sql,
  caller: Caller,
  filters: { tenant_id?: string; endpoint_id?: string },
): Promise<Scope> {
  const tenantId = tenantScope(caller, filters.tenant_id);
  if (filters.endpoint_id === undefined) return { tenantId };
  const { endpoint, tenant_id } = await findEndpoint(sql, { ...caller, tenantId }, filters.endpoint_id);
  return { tenantId: tenant_id, endpoint };
}
