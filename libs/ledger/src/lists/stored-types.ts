import { typePrefix } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';

/** Each type is a statement of its own, with a probe for each feed. */
const MAX_TYPES = 16;
const MAX_PROBES = 2000;

// One probe of the index for each type, however many events it has.
const STARTING_WITH = `
  WITH RECURSIVE found AS (
    (SELECT type FROM surehook.events WHERE type >= $1 ORDER BY type LIMIT 1)
    UNION ALL
    SELECT (SELECT type FROM surehook.events WHERE type > found.type ORDER BY type LIMIT 1)
    FROM found WHERE starts_with(type, $1)
  )
  SELECT type FROM found WHERE starts_with(type, $1) LIMIT ${MAX_TYPES + 1}`;

/**
 * The exact types that a prefix or a list of types stands for, so that each can be read from the index of types. A walk
 * through the feed would read all of it to find a rare prefix. Gives nothing if they are too many, or another index is better.
 */
export async function typesToWalk(
  sql: Sql,
  { type, subject, tag }: { type?: string | string[]; subject?: string; tag?: string },
  feeds: number,
): Promise<string[] | undefined> {
  if (type === undefined || subject !== undefined || tag !== undefined) return undefined;
  const types = new Set<string>();
  for (const pattern of [type].flat()) {
    const prefix = typePrefix(pattern);
    const found =
      prefix === undefined ? [{ type: pattern }] : await sql.query<{ type: string }>(STARTING_WITH, [prefix]);
    for (const each of found) types.add(each.type);
    // An event's type may itself end like a prefix, and would be read as one.
    if (types.size > MAX_TYPES || found.some((each) => typePrefix(each.type) !== undefined)) return undefined;
  }
  return types.size > 1 && types.size * feeds > MAX_PROBES ? undefined : [...types];
}
