import { afterCommit, type Sql } from '#surehook/postgres';
import { log, newId } from '#surehook/runtime';
import type { Changes } from './changes';

/** Who did something, and from where. Every caller of the API is one. */
export interface Author {
  actor: string;
  role: string;
  ip?: string;
  forwardedFor?: string;
}

/** For what Surehook does by itself. */
export const SUREHOOK: Author = { actor: 'surehook', role: 'surehook' };

export interface Deed {
  /** The kind of thing and what happened to it, such as `endpoint.updated`. docs/api.md lists them. */
  action: `${string}.${string}`;
  tenantId?: string | null;
  endpointId?: string;
  /** The id of what it was done to, if that is neither the tenant nor the endpoint. */
  targetId?: string;
  /** Never with a secret's value, a payload, a subject or a tag. */
  changes?: Changes;
}

/** Adds to the activity log. Call it in the transaction of the change; the log line follows once that has committed. */
export async function recordActivity(transaction: Sql, author: Author, deed: Deed): Promise<void> {
  const { actor, role, ip, forwardedFor: forwarded_for } = author;
  const { action, tenantId: tenant_id, endpointId: endpoint_id, targetId: target_id, changes = {} } = deed;
  // In the order of the function's parameters.
  const entry = { id: newId('act'), actor, role, ip, forwarded_for, action, tenant_id, endpoint_id, target_id };
  await transaction.query('SELECT surehook.record_activity($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)', [
    ...Object.values(entry).map((value) => value ?? null),
    JSON.stringify(changes),
  ]);
  // The names alone: a URL's path can hold a token, and logs have more readers than the API.
  afterCommit(transaction, () => log.info({ ...entry, changed: Object.keys(changes) }, 'activity'));
}

/** For the services that know an endpoint by its number. */
export async function recordEndpointActivity(
  transaction: Sql,
  author: Author,
  endpoint: number,
  deed: Omit<Deed, 'tenantId' | 'endpointId'>,
): Promise<void> {
  const [owner] = await transaction.query<Pick<Deed, 'tenantId' | 'endpointId'>>(
    'SELECT tenant_id AS "tenantId", id AS "endpointId" FROM surehook.endpoints WHERE endpoint = $1',
    [endpoint],
  );
  await recordActivity(transaction, author, { ...deed, ...owner });
}
