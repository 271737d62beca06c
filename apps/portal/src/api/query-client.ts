import { MutationCache, QueryClient } from '@tanstack/react-query';
import { ApiError, hasStatus } from './client';

export const LIVE_MS = 3000;

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    // An action can change almost any view, and only those on the screen are fetched again.
    mutationCache: new MutationCache({ onSettled: () => void client.invalidateQueries() }),
    defaultOptions: {
      queries: {
        retry: (failures, error) => failures < 2 && !(error instanceof ApiError && error.status < 500),
        // The browser's idea of being offline says nothing about a server on the same network.
        networkMode: 'always',
      },
      mutations: { networkMode: 'always' },
    },
  });
  // A link can expire at any request. Asking who the caller is again ends the session in one place.
  client.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated' || event.action.type !== 'error' || event.query.queryKey[0] === 'caller') return;
    if (hasStatus(event.action.error, 401)) void client.refetchQueries({ queryKey: ['caller'] });
  });
  return client;
}
