import type { Sql } from '#surehook/postgres';

/** SQL: a tenant's generation, which goes up each time that it is erased. Rows of an earlier one are to be removed. */
export const generationOf = (tenantId: string): string =>
  `coalesce((SELECT generation FROM surehook.tenant_versions known WHERE known.tenant_id = ${tenantId}), 0)`;

/** A subquery: the `tenant_id` and `generation` of each tenant that has ever been erased. */
export const ERASED_TENANTS = '(SELECT tenant_id, generation FROM surehook.tenant_versions WHERE generation > 0)';

export interface TenantSummary {
  id: string;
  name: string | null;
  metadata: Record<string, string> | null;
  limits: { events_per_second: number | null; max_endpoints: number | null };
  endpoint_count: number;
  last_sequence: number;
  last_accepted_at: Date | null;
  created_at: Date;
}

// Through the view, since a tenant that has only ever published has a feed, and no row in control.
const TENANTS = `
  SELECT t.id, t.name, t.metadata,
         json_build_object('events_per_second', v.events_per_second, 'max_endpoints', v.max_endpoints) AS limits,
         (SELECT count(*) FROM surehook.endpoints WHERE tenant_id = t.id AND deleted_at IS NULL) AS endpoint_count,
         coalesce(s.last_sequence, 0) AS last_sequence, s.last_accepted_at, t.created_at
  FROM surehook.tenants t LEFT JOIN surehook.streams s USING (stream)
  LEFT JOIN surehook.tenant_versions v ON v.tenant_id = t.id`;

export async function findTenant(sql: Sql, id: string): Promise<TenantSummary | undefined> {
  return (await sql.query<TenantSummary>(`${TENANTS} WHERE t.id = $1`, [id]))[0];
}

/** The first `count` whose id comes after `after`, and whose id or name holds `search`. */
export function findTenants(sql: Sql, search: string, after: string, count: number): Promise<TenantSummary[]> {
  return sql.query<TenantSummary>(
    `${TENANTS} WHERE t.id > $1 AND strpos(lower(concat_ws(' ', t.id, t.name)), lower($2)) > 0 ORDER BY t.id LIMIT $3`,
    [after, search, count],
  );
}

/** What a portal link of this tenant must hold to be valid. */
export async function linkTermsOf(sql: Sql, tenantId: string): Promise<{ generation: number; epoch: number }> {
  const [terms] = await sql.query<{ generation: number; epoch: number }>(
    'SELECT generation, epoch FROM surehook.link_terms WHERE tenant_id = $1',
    [tenantId],
  );
  return terms ?? { generation: 0, epoch: 0 };
}
