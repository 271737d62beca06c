import type { Sql } from '#surehook/postgres';

export interface FoundEvent {
  tenant_id: string;
  stream: number;
  sequence: number;
}

/** The events with this id, or with it as the producer's original. Tenants may each have one. */
export function findEvents(sql: Sql, id: string, tenantId?: string): Promise<FoundEvent[]> {
  return sql.query<FoundEvent>(
    `WITH found AS MATERIALIZED (SELECT stream, sequence FROM surehook.events WHERE id = $1 OR original_id = $1)
     SELECT tenant_id, stream, sequence FROM found JOIN surehook.streams USING (stream)
     WHERE $2::text IS NULL OR tenant_id = $2`,
    [id, tenantId],
  );
}
