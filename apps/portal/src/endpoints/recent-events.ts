import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { NO_REFRESH } from '../api/refresh';

const RECENT_EVENTS = 10;

export interface RecentEvent {
  id: string;
  type: string;
}

/** A tenant's latest real events, to try a filter or a transformation on. */
export function useRecentEvents(tenant_id: string): UseQueryResult<RecentEvent[]> {
  return useQuery({
    queryKey: ['recent-events', tenant_id],
    queryFn: async () => {
      const query = { tenant_id, order: 'desc', limit: RECENT_EVENTS } as const;
      const page = await answer(api.GET('/v1/events', { params: { query } }));
      return page.data.filter(({ test }) => !test).map(({ id, type }) => ({ id, type }));
    },
    ...NO_REFRESH,
  });
}
