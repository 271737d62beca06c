import { type ReaderLag, readerLags } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import { type Endpoint, type EndpointWithHealth, presentEndpoint } from './endpoint.answers';

/** It is stored too, since a worker of release 0.1.0 needs an HTTP URL. Answers follow the present setting. */
export const readAddress = (publicUrl: string, id: string): string => `${publicUrl}/v1/events?endpoint_id=${id}`;

/** Gives what presents these rows: a pull endpoint has the address to read from, and its reader's lag as its health. */
export async function presenterOf(
  sql: Sql,
  publicUrl: string,
  rows: EndpointWithHealth[],
): Promise<(row: EndpointWithHealth) => Endpoint> {
  const pulled = rows.filter(({ destination }) => destination === 'pull').map(({ endpoint }) => endpoint);
  const lags = new Map((pulled.length > 0 ? await readerLags(sql, pulled) : []).map((lag) => [lag.endpoint, lag]));
  return (row) => {
    const [endpoint, lag] = [presentEndpoint(row), lags.get(row.endpoint)];
    if (!lag) return endpoint;
    const url = readAddress(publicUrl, row.id);
    return { ...endpoint, url, health: { ...endpoint.health, ...healthOf(lag) } };
  };
}

function healthOf({ unread, oldest_unread_at, last_read_at }: ReaderLag): Partial<Endpoint['health']> {
  return { backlog: unread, waiting_on: unread > 0 ? 'reader' : null, oldest_unread_at, last_read_at };
}
