import type { Sql } from '#surehook/postgres';

/** SQL: a tenant's generation, which goes up each time that it is erased. Rows of an earlier one are to be removed. */
export const generationOf = (tenantId: string): string =>
  `coalesce((SELECT generation FROM surehook.tenant_versions known WHERE known.tenant_id = ${tenantId}), 0)`;

/** A subquery: the `tenant_id` and `generation` of each tenant that has ever been erased. */
export const ERASED_TENANTS = '(SELECT tenant_id, generation FROM surehook.tenant_versions WHERE generation > 0)';

export interface TenantSummary {
  id: string;
  alias: string | null;
  uid: string | null;
  name: string | null;
  metadata: Record<string, string> | null;
  limits: { events_per_second: number | null; max_endpoints: number | null };
  endpoint_count: number;
  last_sequence: number;
  last_accepted_at: Date | null;
  created_at: Date;
  updated_at: Date;
}

// Through the view, since a tenant that has only ever published has a feed, and no row in control.
const TENANTS = `
  SELECT t.id, n.alias, n.uid, t.name, t.metadata,
         json_build_object('events_per_second', v.events_per_second, 'max_endpoints', v.max_endpoints) AS limits,
         (SELECT count(*) FROM surehook.endpoints WHERE tenant_id = t.id AND deleted_at IS NULL) AS endpoint_count,
         coalesce(s.last_sequence, 0) AS last_sequence, s.last_accepted_at, t.created_at,
         greatest(n.updated_at, t.created_at) AS updated_at
  FROM surehook.tenants t LEFT JOIN surehook.streams s USING (stream)
  LEFT JOIN surehook.tenant_versions v ON v.tenant_id = t.id LEFT JOIN surehook.tenant_names n ON n.tenant_id = t.id`;

export async function findTenant(sql: Sql, id: string): Promise<TenantSummary | undefined> {
  return (await sql.query<TenantSummary>(`${TENANTS} WHERE t.id = $1`, [id]))[0];
}

export interface TenantSearch {
  /** Part of any of its names. */
  search: string;
  sort: 'id' | 'alias';
  order: 'asc' | 'desc';
  /** The id or alias that the list has got to. */
  after?: string;
}

const SORT_KEYS = { id: 't.id', alias: 'coalesce(n.alias, t.id) COLLATE "C"' };

/** No index has tenants in these orders, so it reads all their names, and describes only those of the page. */
export async function findTenants(
  sql: Sql,
  { search, sort, order, after }: TenantSearch,
  count: number,
): Promise<TenantSummary[]> {
  const key = SORT_KEYS[sort];
  const page = await sql.query<{ id: string }>(
    `SELECT t.id FROM surehook.tenants t
     LEFT JOIN surehook.tenant_names n ON n.tenant_id = t.id AND (n.alias IS NOT NULL OR n.uid IS NOT NULL)
     WHERE ($1::text IS NULL OR ${key} ${order === 'asc' ? '>' : '<'} $1)
       AND ($2 = '' OR strpos(lower(concat_ws(' ', t.id, t.name, n.alias, n.uid)), lower($2)) > 0)
     ORDER BY ${key} ${order} LIMIT $3`,
    [after, search, count],
  );
  return sql.query<TenantSummary>(`${TENANTS} WHERE t.id = ANY($1) ORDER BY ${key} ${order}`, [
    page.map(({ id }) => id),
  ]);
}

// A tenant that has an alias is not found by its id. That id may be a uid which it has given up, and another has now.
const LOOK_UP = {
  name: 'look_up_tenants',
  text: `
    SELECT coalesce(
      (SELECT tenant_id FROM surehook.tenant_names WHERE uid = wanted.name),
      (SELECT tenant_id FROM surehook.tenant_names WHERE alias = wanted.name),
      (SELECT id FROM surehook.tenants WHERE id = wanted.name
         AND (SELECT alias FROM surehook.tenant_names WHERE tenant_id = wanted.name) IS NULL)) AS id
    FROM unnest($1::text[]) WITH ORDINALITY wanted (name, place) ORDER BY place`,
};

/** For each name, the id of the tenant that has it as its uid, as its alias, or for want of an alias as its id. */
export async function lookUpTenants(sql: Sql, names: string[]): Promise<(string | undefined)[]> {
  return (await sql.query<{ id: string | null }>(LOOK_UP, [names])).map(({ id }) => id ?? undefined);
}

/** What a portal link of this tenant must hold to be valid. */
export async function linkTermsOf(sql: Sql, tenantId: string): Promise<{ generation: number; epoch: number }> {
  const [terms] = await sql.query<{ generation: number; epoch: number }>(
    'SELECT generation, epoch FROM surehook.link_terms WHERE tenant_id = $1',
    [tenantId],
  );
  return terms ?? { generation: 0, epoch: 0 };
}

export async function isLinkEnded(sql: Sql, id: string): Promise<boolean> {
  return (await sql.query('SELECT FROM surehook.ended_links WHERE id = $1', [id])).length > 0;
}
