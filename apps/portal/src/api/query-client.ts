import { MutationCache, QueryClient } from '@tanstack/react-query';
import { hasStatus } from './client';
import { every, isRefusal, LIVE_MS } from './refresh';

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    // An action can change almost any view, and only those on the screen are fetched again.
    mutationCache: new MutationCache({ onSettled: () => void client.invalidateQueries() }),
    defaultOptions: {
      queries: {
        retry: (failures, error) => failures < 2 && !isRefusal(error),
        refetchInterval: every(LIVE_MS),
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
    // What has been deleted must not live on in a title, a banner or a button.
    if (hasStatus(event.action.error, 404)) event.query.setState({ data: undefined });
  });
  return client;
}
