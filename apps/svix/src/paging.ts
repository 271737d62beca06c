import { z } from 'zod';

export type Order = 'asc' | 'desc';

const ORDERS = { ascending: 'asc', descending: 'desc' } as const;

/** Spread into a list's query schema. */
export const paging = {
  limit: z.coerce.number().int().min(0).max(250).default(50),
  iterator: z.string().max(300).optional(),
  order: z
    .enum(['ascending', 'descending'])
    .transform((order) => ORDERS[order])
    .optional(),
};

export interface Wanted {
  limit: number;
  /** The id that a page ended with, or after a `-` the id that it began with. */
  iterator?: string;
  order: Order;
  /** With no iterator, the page is the last of the list, and not the first. */
  fromEnd?: boolean;
}

/** What to read of one of Surehook's lists. */
export interface Stretch {
  order: Order;
  after?: string;
  limit: number;
}

export interface List<Item> {
  data: Item[];
  iterator: string | null;
  prevIterator?: string;
  /** Nothing more lies in the direction that was read. */
  done: boolean;
}

export const EMPTY_LIST: List<never> = { data: [], iterator: null, done: true };

/** A page of a list that can be read in both directions. Going back, it is read in reverse and then turned over. */
export async function listPage<Item>(
  { limit, iterator, order, fromEnd = false }: Wanted,
  idOf: (item: Item) => string,
  read: (stretch: Stretch) => Promise<{ data: Item[]; has_more: boolean }>,
): Promise<List<Item>> {
  const goesBack = iterator ? iterator.startsWith('-') : fromEnd;
  const found = await read({
    order: goesBack === (order === 'asc') ? 'desc' : 'asc',
    after: iterator?.replace(/^-/, '') || undefined,
    // Svix takes a limit of 0, and still says whether there is more.
    limit: Math.max(limit, 1),
  });
  const data = found.data.slice(0, limit);
  if (goesBack) data.reverse();
  const done = !found.has_more && found.data.length <= limit;
  if (data.length === 0) return { ...EMPTY_LIST, done };
  return { data, iterator: idOf(data.at(-1)!), prevIterator: `-${idOf(data[0]!)}`, done };
}

export const idOf = ({ id }: { id: string }): string => id;

/** For a list that is short enough to have been read whole. An iterator keeps its place even if its item is deleted. */
export function pageById<Item extends { id: string }>(items: Item[], wanted: Wanted): Promise<List<Item>> {
  return listPage<Item>(wanted, idOf, async ({ order, after, limit }) => {
    const follows = (id: string, other: string): boolean => (order === 'asc' ? id > other : id < other);
    const rest = items.filter(({ id }) => after === undefined || follows(id, after));
    rest.sort((a, b) => (follows(a.id, b.id) ? 1 : -1));
    return { data: rest.slice(0, limit), has_more: rest.length > limit };
  });
}
