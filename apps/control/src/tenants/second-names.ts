import { Conflict } from '#surehook/domain';
import { lookUpTenants } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import type { TenantChange } from './tenant.schemas';

const LOCK_NAMES = `
  SELECT pg_advisory_xact_lock(hashtext('tenant name'), hashtext(name))
  FROM (SELECT unnest($1::text[]) AS name ORDER BY 1) sorted`;

/** Refuses a uid or an alias that finds a tenant other than `ownerId`, and holds both until the transaction ends. */
export async function reserveNames(sql: Sql, { uid, alias }: TenantChange, ownerId?: string): Promise<void> {
  const wanted = Object.entries({ uid, alias }).flatMap(([path, name]) => (name ? { path, name } : []));
  if (wanted.length === 0) return;
  const names = wanted.map(({ name }) => name);
  await sql.query(LOCK_NAMES, [names]);
  const holders = await lookUpTenants(sql, names);
  const taken = wanted.find((_, index) => holders[index] !== undefined && holders[index] !== ownerId);
  if (!taken) return;
  const message = `Another tenant is known as ${taken.name}`;
  throw new Conflict('name_conflict', message, { errors: [{ path: taken.path, message }] });
}
