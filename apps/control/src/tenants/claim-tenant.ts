import type { EntityManager } from 'typeorm';

/** Creates the tenant if it is new or was deleted, and locks it until the transaction ends. */
export async function claimTenant(manager: EntityManager, id: string): Promise<void> {
  await manager.query(
    `INSERT INTO surehook_control.tenants AS t (id) VALUES ($1)
     ON CONFLICT (id) DO UPDATE SET deleted = false, created_at = CASE WHEN t.deleted THEN now() ELSE t.created_at END`,
    [id],
  );
}
