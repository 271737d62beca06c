import { cutPayload, type EnvelopeHead } from './envelope';
import { ExactJson } from './filters/exact-json';
import { exactHead, Filter } from './filters/filter';

/** What an endpoint asks for. Null means all. */
export interface Interests {
  event_types: string[] | null;
  api_versions: string[] | null;
  channels: string[] | null;
  /** As JSON text. */
  filter: string | null;
}

/** A pattern that ends in `*` takes every type that starts with the rest, which this gives. Any other takes itself. */
export function typePrefix(pattern: string): string | undefined {
  return pattern.endsWith('*') ? pattern.slice(0, -1) : undefined;
}

export function matchesType(pattern: string, type: string): boolean {
  const prefix = typePrefix(pattern);
  return prefix === undefined ? type === pattern : type.startsWith(prefix);
}

/** What routes an event, but for filters. */
export interface Labels {
  type: string;
  api_version: string;
  channels?: string[] | null;
}

/** The quick half of routing. An endpoint's filter is asked only about the events that pass this. */
export function subscribes(interests: Interests, { type, api_version, channels }: Labels): boolean {
  return (
    (interests.event_types?.some((pattern) => matchesType(pattern, type)) ?? true) &&
    (interests.api_versions?.includes(api_version) ?? true) &&
    (interests.channels?.some((channel) => channels?.includes(channel)) ?? true)
  );
}

/**
 * The endpoints that get an event: the one rule of ingest, replays and previews. `passes` asks a filter, given by its
 * text, so that the caller can have searched the event's data beforehand.
 */
export function routeEvent<Endpoint extends Interests>(
  endpoints: Endpoint[],
  head: EnvelopeHead,
  channels: Labels['channels'],
  passes: (filter: string, head: ExactJson) => boolean,
): Endpoint[] {
  const labels = { type: head.type, api_version: head.api_version, channels };
  let exact: ExactJson | undefined;
  return endpoints.filter(
    (endpoint) =>
      subscribes(endpoint, labels) && (!endpoint.filter || passes(endpoint.filter, (exact ??= exactHead(head)))),
  );
}

/** Whether an event that has its body already goes to this endpoint. The filter is compiled once, for any number. */
export function routerFor(endpoint: Interests): (body: string, channels: Labels['channels']) => boolean {
  let filter: Filter | undefined;
  return (body, channels) => {
    const passes = (text: string, head: ExactJson): boolean =>
      (filter ??= new Filter(text)).matches(head, filter.search(new ExactJson(cutPayload(body, 'raw'))));
    return routeEvent([endpoint], JSON.parse(cutPayload(body, 'thin')), channels, passes).length > 0;
  };
}
