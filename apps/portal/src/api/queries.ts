import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api, byId } from './client';
import { every, LIVE_MS, RARELY_MS } from './refresh';
import type { Attempt, Endpoint, EndpointStats } from './types';

const HOUR_MS = 3_600_000;

export const RANGES = {
  '1 hour': { ms: HOUR_MS, interval: '5m' },
  '24 hours': { ms: 24 * HOUR_MS, interval: '1h' },
  '7 days': { ms: 7 * 24 * HOUR_MS, interval: '6h' },
  '30 days': { ms: 30 * 24 * HOUR_MS, interval: '1d' },
} as const;

export type Range = keyof typeof RANGES;

export function useEndpoint(id: string, everyMs = LIVE_MS): UseQueryResult<Endpoint> {
  return useQuery({
    queryKey: ['endpoint', id],
    queryFn: () => answer(api.GET('/v1/endpoints/{id}', byId(id))),
    staleTime: everyMs,
    refetchInterval: every(everyMs),
  });
}

/** For choosing one. Empty for the admin until a tenant is named. */
export function useEndpointChoices(
  tenant_id: string | undefined,
  fits: (endpoint: Endpoint) => boolean = Boolean,
): Record<string, string> {
  const { data: page } = useQuery({
    queryKey: ['endpoint-choices', tenant_id],
    queryFn: () => answer(api.GET('/v1/endpoints', { params: { query: { tenant_id, limit: 1000 } } })),
    enabled: tenant_id !== undefined,
    refetchInterval: every(RARELY_MS),
  });
  return Object.fromEntries(page?.data.filter(fits).map(({ id, url }) => [id, url]) ?? []);
}

export function useEventTypeNames(): string[] {
  const { data: page } = useQuery({
    queryKey: ['event-type-names'],
    queryFn: () => answer(api.GET('/v1/event-types', { params: { query: { limit: 1000 } } })),
    staleTime: RARELY_MS,
    refetchInterval: every(RARELY_MS),
  });
  return page?.data.map(({ type }) => type) ?? [];
}

export function useStats({ id, health }: Endpoint, range: Range): UseQueryResult<EndpointStats> {
  const { ms, interval } = RANGES[range];
  return useQuery({
    queryKey: ['stats', id, range],
    queryFn: () => {
      const time_zone = interval === '1d' ? Intl.DateTimeFormat().resolvedOptions().timeZone : undefined;
      const query = { since: new Date(Date.now() - ms).toISOString(), interval, time_zone };
      return answer(api.GET('/v1/endpoints/{id}/stats', { params: { path: { id }, query } }));
    },
    // Stats are costly to sum, but must not trail a Failing badge.
    refetchInterval: every(health.failure_streak > 0 ? LIVE_MS : RARELY_MS),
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
