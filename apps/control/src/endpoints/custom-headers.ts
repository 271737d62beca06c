import type { EndpointSecrets } from '#surehook/domain';
import type { HeaderValue } from './endpoint.requests';

type HeaderSecrets = Pick<EndpointSecrets, 'headers' | 'readable_headers'>;
export type Headers = Record<string, HeaderValue>;

/** How an endpoint's headers are kept among its secrets. */
export function keptHeaders(headers: Headers | null): HeaderSecrets {
  const given = Object.entries(headers ?? {}).map(([name, value]) =>
    typeof value === 'string' ? { name, value, readable: false } : { name, ...value },
  );
  const readable = given.filter(({ readable }) => readable).map(({ name }) => name);
  return {
    headers: headers ? Object.fromEntries(given.map(({ name, value }) => [name, value])) : undefined,
    readable_headers: readable.length > 0 ? readable : undefined,
  };
}

/** The headers after some are set, or with null removed. Names match in any case, as in HTTP. */
export function withHeaders(
  { headers = {}, readable_headers = [] }: HeaderSecrets,
  changes: Record<string, HeaderValue | null>,
): Headers | null {
  const changed = new Set(Object.keys(changes).map((name) => name.toLowerCase()));
  const all = [
    ...Object.entries(headers)
      .filter(([name]) => !changed.has(name.toLowerCase()))
      .map(([name, value]) => [name, { value, readable: readable_headers.includes(name) }]),
    ...Object.entries(changes).filter(([, value]) => value !== null),
  ];
  return all.length > 0 ? Object.fromEntries(all) : null;
}

/** Every header, with null for a value that was not saved as readable. */
export function shownHeaders({ headers = {}, readable_headers = [] }: HeaderSecrets): Record<string, string | null> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name, readable_headers.includes(name) ? value : null]),
  );
}
