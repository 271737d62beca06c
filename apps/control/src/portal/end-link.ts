import { Invalid } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { recordActivity } from '#surehook/ledger';
import type { Database } from '#surehook/postgres';

// The spare day is for a process whose clock is behind that of Postgres, and would still take the link.
const END_LINK = `
  WITH pruned AS (DELETE FROM surehook_control.ended_links WHERE expires_at < now() - interval '1 day')
  INSERT INTO surehook_control.ended_links (id, expires_at) VALUES ($1, to_timestamp($2)) ON CONFLICT DO NOTHING`;

export async function endOwnLink(database: Database, caller: Caller): Promise<void> {
  const { link, tenantId } = caller;
  if (!link) throw new Invalid('not_a_link', 'Only a portal link can end itself, and not one that release 0.1.0 made');
  await database.transaction(async (sql) => {
    await sql.query(END_LINK, [link.id, link.expiresAt]);
    await recordActivity(sql, caller, { action: 'portal_link.ended', tenantId, targetId: link.id });
  });
}
