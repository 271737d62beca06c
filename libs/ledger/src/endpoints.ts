import type { Sql } from '#surehook/postgres';
import { type EndpointStatus, type Viewer, maySeeEndpoint, NotFound, tenantScope } from '#surehook/domain';

export interface FoundEndpoint {
  endpoint: number;
  /** Null until its tenant has an event. */
  stream: number | null;
  tenant_id: string;
  deleted: boolean;
}

/** A deleted endpoint is found too, since its deliveries stay in the log. */
export async function findEndpoint(sql: Sql, viewer: Viewer, id: string): Promise<FoundEndpoint> {
  const [found] = await sql.query<FoundEndpoint>(
    'SELECT endpoint, stream, tenant_id, deleted_at IS NOT NULL AS deleted FROM surehook.endpoints WHERE id = $1',
    [id],
  );
  if (!found || !maySeeEndpoint(viewer, found.tenant_id, id)) throw new NotFound('endpoint');
  return found;
}

/** Call it in the transaction that creates the endpoint, so that no worker ever sees it enabled. */
export async function setFirstStatus(transaction: Sql, endpoint: number, status: EndpointStatus): Promise<void> {
  await transaction.query('SELECT surehook.set_first_status($1, $2)', [endpoint, status]);
}

/** What a list is confined to; neither, for the admin, means every tenant. */
export interface Scope {
  tenantId?: string;
  endpoint?: number;
}

export async function scopeOf(
  sql: Sql,
  viewer: Viewer,
  filters: { tenant_id?: string; endpoint_id?: string },
): Promise<Scope> {
  const tenantId = tenantScope(viewer, filters.tenant_id);
  const id = filters.endpoint_id ?? viewer.endpointId;
  if (id === undefined) return { tenantId };
  const { endpoint, tenant_id } = await findEndpoint(sql, { ...viewer, tenantId }, id);
  return { tenantId: tenant_id, endpoint };
}

// SQL, for the services' upkeep of their own rows. `endpoint` is an expression for its number.

const endpointRow = (endpoint: string): string => `FROM surehook.endpoints known WHERE known.endpoint = ${endpoint}`;

/** False once it has been erased with its tenant. */
export const endpointExists = (endpoint: string): string => `EXISTS (SELECT ${endpointRow(endpoint)})`;

/** True once it has been deleted, and its dead letters dismissed. */
export const isDismissed = (endpoint: string): string =>
  `EXISTS (SELECT FROM surehook.dismissed_endpoints dismissed WHERE dismissed.endpoint = ${endpoint})`;

/** False once it has been deleted or erased. */
export const endpointIsLive = (endpoint: string): string =>
  `EXISTS (SELECT ${endpointRow(endpoint)} AND known.deleted_at IS NULL)`;

/** One version of its transformation as JSON, or null. */
export const transformationAt = (endpoint: string, version: string): string =>
  `(SELECT json_build_object('version', t.version, 'source', t.source, 'url', t.url) FROM surehook.transformations t
    WHERE t.endpoint = ${endpoint} AND t.version = ${version})`;
