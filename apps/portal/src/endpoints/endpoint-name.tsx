import type { ReactNode } from 'react';
import { hasStatus } from '../api/client';
import { useEndpoint } from '../api/queries';
import { RARELY_MS } from '../api/refresh';
import { apiUrl } from '../settings';
import { abbreviate } from '../text/abbreviate';

/** A few lines of a table's cell. */
const MAX_LENGTH = 120;

export function shortUrl(url: string): string {
  // A pull endpoint's is the API's own address, of which only the id tells it from others.
  const pulled = /\/v1\/events\?endpoint_id=(ep_\w+)$/.exec(url);
  return pulled && url.startsWith(apiUrl) ? `Pull ${pulled[1]}` : url.replace(/^https:\/\//, '');
}

export function Url({ url }: { url: string }): ReactNode {
  return (
    <span className="url" title={url}>
      {abbreviate(shortUrl(url), MAX_LENGTH)}
    </span>
  );
}

export function EndpointName({ id }: { id: string }): ReactNode {
  const { data, error } = useEndpoint(id, RARELY_MS);
  if (hasStatus(error, 404)) return 'Deleted endpoint';
  return data ? <Url url={data.url} /> : id;
}
