import type { Sql } from '#surehook/postgres';

/** Sets these keys' last use to now. It passes over one that is locked, and so never waits. */
export async function noteKeyUses(sql: Sql, ids: string[]): Promise<void> {
  await sql.query('SELECT surehook.note_key_uses($1)', [ids]);
}
