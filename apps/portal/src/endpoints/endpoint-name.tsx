import type { ReactNode } from 'react';
import { hasStatus } from '../api/client';
import { useEndpoint } from '../api/queries';
import { RARELY_MS } from '../api/refresh';
import { abbreviate } from '../text/abbreviate';

/** A few lines of a table's cell. */
const MAX_LENGTH = 120;

export function shortUrl(url: string): string {
  return url.replace(/^https:\/\//, '');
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
