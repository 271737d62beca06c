import { typePrefix } from '#surehook/domain';
import type { Database, Sql } from '#surehook/postgres';

/**
 * Runs a list's queries on one snapshot, with sorting ruled out. The planner knows only the average tenant, and for a
 * big one would sort a million rows to find a hundred.
 */
export function inIndexOrder<T>(
  database: Database,
  tenantId: string | undefined,
  read: (sql: Sql) => Promise<T>,
): Promise<T> {
  return database.lists.read(tenantId, async (sql) => {
    // The lock comes before the snapshot. Otherwise a period could be dropped in between, unknown to a reader's cursor.
    await sql.query('SET LOCAL enable_sort = off; LOCK surehook.events IN ACCESS SHARE MODE');
    return read(sql);
  });
}

export type Order = 'asc' | 'desc';

/** Collects a statement's values while its text is put together. */
export class Parameters {
  readonly values: unknown[] = [];

  /** The placeholder for this value. */
  add(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}

/** A query's conditions, and the columns of the index that it is to walk. */
export interface Walk {
  where: string[];
  by: string[];
}

/**
 * Walks the index that starts with `column`. After a plain `=` the planner may take the primary key instead and filter,
 * which reads the whole feed when the value is rare in it; after `= ANY` only this index has the order.
 */
export function walkBy(column: string, value: string, sequence: string, parameters: Parameters): Walk {
  return { where: [`${column} = ANY(${parameters.add([value])})`], by: [column, sequence] };
}

/** The condition that an event, as `e`, has this type, or one that starts like `invoice.*`; or any of several. */
export function hasType(pattern: string | string[], parameters: Parameters): string {
  if (Array.isArray(pattern)) return `(${pattern.map((one) => hasType(one, parameters)).join(' OR ')})`;
  const prefix = typePrefix(pattern);
  return prefix === undefined
    ? `e.type = ${parameters.add(pattern)}`
    : `starts_with(e.type, ${parameters.add(prefix)})`;
}

/** The condition that an event, as `e`, was published to this channel. */
export function inChannel(channel: string, parameters: Parameters): string {
  return `${parameters.add(channel)} = ANY(e.channels)`;
}

/** The walk over a feed's events, as `e`, that reads the fewest. */
export function walkEvents(
  { type, subject }: { type?: string | string[]; subject?: string },
  parameters: Parameters,
): Walk {
  if (subject === undefined && typeof type === 'string' && typePrefix(type) === undefined) {
    return walkBy('e.type', type, 'e.sequence', parameters);
  }
  const walk: Walk =
    subject === undefined ? { where: [], by: ['e.sequence'] } : walkBy('e.subject', subject, 'e.sequence', parameters);
  if (type !== undefined) walk.where.push(hasType(type, parameters));
  return walk;
}

export function clausesOf({ where, by }: Walk, order: Order): string {
  return `WHERE ${where.join(' AND ')} ORDER BY ${by.map((column) => `${column} ${order}`).join(', ')}`;
}
