import type { Connections, Sql } from '#surehook/postgres';
import { firstRows } from '../first-rows';

// What the services hold for events that are gone. An erased endpoint has no feed, so none of its events is found.

/** A subquery: the first row of each endpoint in a table, keyed by endpoint and `column`. It also finds erased endpoints. */
export const firstOfEachEndpoint = (table: string, column: string): string =>
  firstRows({ from: table, each: 'endpoint', columns: `endpoint, ${column}`, by: `endpoint, ${column}` });

export interface PassedEndpoint {
  endpoint: number;
  /** Null if it was erased. */
  stream: number | null;
  /** No event after this one is gone. */
  through: number;
}

/** The endpoints that have rows in a table, keyed by endpoint and sequence, whose events may be gone. */
export function passedByRetention(sql: Sql, table: string): Promise<PassedEndpoint[]> {
  return sql.query(`
    SELECT f.endpoint, s.stream, coalesce(s.purged_through, ${Number.MAX_SAFE_INTEGER}) AS through
    FROM ${firstOfEachEndpoint(table, 'sequence')} f
    LEFT JOIN surehook.endpoints p USING (endpoint) LEFT JOIN surehook.streams s USING (stream)
    WHERE s.stream IS NULL OR f.sequence <= s.purged_through`);
}

/** It changes whenever a tenant is erased, or retention passes an event that it had not reached before. */
const REMOVALS = `
  SELECT concat_ws(' ', (SELECT sum(purged_through) FROM surehook.streams),
                        (SELECT sum(generation) FROM surehook.tenant_versions)) AS removals`;

/**
 * A search for leftovers looks at every endpoint, which is much work on a large install. So after one that found nothing,
 * the next waits until something has been removed, or for `restMs`.
 */
export class LeftoverSearch {
  private clean?: { removals: string; at: number };

  constructor(
    private readonly sql: Connections,
    private readonly restMs: number,
  ) {}

  /** `search` gives whether it found any. */
  async whenDue(search: () => Promise<boolean>): Promise<void> {
    const { removals } = (await this.sql.scan<{ removals: string }>(REMOVALS))[0]!;
    const at = performance.now();
    if (removals === this.clean?.removals && at - this.clean.at < this.restMs) return;
    this.clean = undefined;
    if (!(await search())) this.clean = { removals, at };
  }
}
