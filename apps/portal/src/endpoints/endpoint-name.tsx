import type { ReactNode } from 'react';
import { hasStatus } from '../api/client';
import { useEndpoint } from '../api/queries';
import { RARELY_MS } from '../api/refresh';

export function shortUrl(url: string): string {
  return url.replace(/^https:\/\//, '');
}

export function EndpointName({ id }: { id: string }): ReactNode {
  const { data, error } = useEndpoint(id, RARELY_MS);
  if (hasStatus(error, 404)) return 'Deleted endpoint';
  return data ? shortUrl(data.url) : id;
}
