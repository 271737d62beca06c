import { type QueryKey, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { answer } from './client';
import { every, LIVE_MS } from './refresh';

export interface Page<Row> {
  data: Row[];
  has_more: boolean;
  next_cursor: string | null;
}

export type List<Row> = UseInfiniteQueryResult<Row[]>;

/** A list of the API, a page at a time. An `everyMs` of 0 holds it still. */
export function useList<Row>(
  queryKey: QueryKey,
  fetchPage: (paging: { cursor?: string; limit: number }) => Promise<{ data?: Page<Row> }>,
  { everyMs = LIVE_MS, limit = 50 }: { everyMs?: number; limit?: number } = {},
): List<Row> {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => answer(fetchPage({ cursor: pageParam, limit })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => (page.has_more ? page.next_cursor : undefined),
    select: ({ pages }) => pages.flatMap((page) => page.data),
    // Each refresh reads every page that is shown, so a long list refreshes less often.
    refetchInterval: every((data) => everyMs * (data?.pages.length ?? 1)),
  });
}
