import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api, byId } from './client';
import type { Attempt, Endpoint, EndpointStats } from './types';

const HOUR_MS = 3_600_000;

export const RANGES = {
  '1 hour': { ms: HOUR_MS, interval: '5m' },
  '24 hours': { ms: 24 * HOUR_MS, interval: '1h' },
  '7 days': { ms: 7 * 24 * HOUR_MS, interval: '6h' },
  '30 days': { ms: 30 * 24 * HOUR_MS, interval: '1d' },
} as const;

export type Range = keyof typeof RANGES;

export function useEndpoint(id: string, everyMs?: number): UseQueryResult<Endpoint> {
  return useQuery({
    queryKey: ['endpoint', id],
    queryFn: () => answer(api.GET('/v1/endpoints/{id}', byId(id))),
    staleTime: everyMs ?? 60_000,
    refetchInterval: everyMs,
  });
}

/** For choosing one. Empty for the admin until a tenant is named. */
export function useEndpointChoices(tenant_id: string | undefined): Record<string, string> {
  const { data: page } = useQuery({
    queryKey: ['endpoint-choices', tenant_id],
    queryFn: () => answer(api.GET('/v1/endpoints', { params: { query: { tenant_id, limit: 1000 } } })),
    enabled: tenant_id !== undefined,
  });
  return Object.fromEntries(page?.data.map(({ id, url }) => [id, url]) ?? []);
}

export function useEventTypeNames(): string[] {
  const { data: page } = useQuery({
    queryKey: ['event-type-names'],
    queryFn: () => answer(api.GET('/v1/event-types', { params: { query: { limit: 1000 } } })),
    staleTime: 60_000,
  });
  return page?.data.map(({ type }) => type) ?? [];
}

export function useStats(id: string, range: Range, everyMs?: number): UseQueryResult<EndpointStats> {
  const { ms, interval } = RANGES[range];
  return useQuery({
    queryKey: ['stats', id, range],
    queryFn: () => {
      const query = { since: new Date(Date.now() - ms).toISOString(), interval };
      return answer(api.GET('/v1/endpoints/{id}/stats', { params: { path: { id }, query } }));
    },
    refetchInterval: everyMs,
  });
}

export async function fetchAttempts(id: string): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  for (let cursor: string | undefined; ;) {
    const page = await answer(api.GET('/v1/deliveries/{id}/attempts', { params: { path: { id }, query: { cursor } } }));
    attempts.push(...page.data);
    if (!page.has_more) return attempts;
    cursor = page.next_cursor!;
  }
}
