import { z } from 'zod';
import { Invalid } from '#surehook/domain';

/** Spread into a list's query schema. */
export const pageQuery = {
  cursor: z.string().max(2000).optional().describe('The `next_cursor` of the page before'),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
};

/** A query parameter that is off unless it is `true`. */
export const Flag = z
  .preprocess((text) => (text === 'true' ? true : text === 'false' ? false : text), z.boolean())
  .optional();

export interface PageQuery {
  cursor?: string;
  limit: number;
}

export interface Page<Item> {
  data: Item[];
  has_more: boolean;
  next_cursor: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>> {
  return z.object({ data: z.array(item), has_more: z.boolean(), next_cursor: z.string().nullable() });
}

export function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

export function decodeCursor<Position>(schema: z.ZodType<Position>, cursor?: string): Position | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw Invalid.field('cursor', 'is not a cursor of this list', 'invalid_cursor');
  }
}

/** Takes the rows of a query that asked for `limit + 1`. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  positionOf: (row: Row) => unknown,
  present: (row: Row) => Item,
): Page<Item> {
  const has_more = rows.length > limit;
  const next_cursor = has_more ? encodeCursor(positionOf(rows[limit - 1]!)) : null;
  return { data: rows.slice(0, limit).map(present), has_more, next_cursor };
}

/** For a list that takes a position and gives the next one, if there is more. */
export async function readPage<Position, Item>(
  schema: z.ZodType<Position>,
  cursor: string | undefined,
  read: (after?: Position) => Promise<{ data: Item[]; next?: Position }>,
): Promise<Page<Item>> {
  const { data, next } = await read(decodeCursor(schema, cursor));
  return { data, has_more: next !== undefined, next_cursor: next === undefined ? null : encodeCursor(next) };
}

/** The JSON of a page whose items are JSON text already, as users' own bytes have to stay. */
export function pageText({ data, ...rest }: Page<string>): string {
  return `{"data":[${data.join(',')}],${JSON.stringify(rest).slice(1)}`;
}
