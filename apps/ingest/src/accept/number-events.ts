import type { Span } from '@opentelemetry/api';
import { type ExactJson, RateLimited, renderEnvelope, routeEvent, type Interests } from '#surehook/domain';
import type { Acceptance, EventInput } from './event-input';
import { msUntilRoom, type Rate } from './event-rate';
import type { FilterSearch } from './filter-search';

export type Subscriber = Interests & { endpoint: number; id: string };

/** A tenant's feed, locked for this batch. */
export interface LockedFeed {
  stream: number;
  lastSequence: number;
  acceptedAt: Date;
  /** Absent if the tenant has no limit. `atMs` is Postgres's time, so that all copies of ingest share one clock. */
  rate?: Rate & { atMs: number };
  routes: Subscriber[];
  /** The stored events whose ids come again in this batch, and then the batch's own. */
  known: Map<string, KnownEvent>;
  /** The second names of this batch that an event has already. */
  takenNames?: Set<string>;
}

export interface KnownEvent {
  id: string;
  type: string;
  sequence: number;
  accepted_at: Date;
  endpoint_count: number;
  /** Whether its `data` is this very text. */
  hasData(data: string): boolean;
}

/** An input with its defaults filled in. */
export interface Candidate {
  input: EventInput;
  id: string;
  apiVersion: string;
  span: Span;
}

export interface NewRow extends KnownEvent {
  endpoints: number[];
  body: string;
  feed: LockedFeed;
  candidate: Candidate;
}

export interface Submission {
  candidates: Candidate[];
  /** It must cover the routes of the candidates' feeds. */
  search: FilterSearch;
  /** One clash keeps all of its events out. */
  atomic: boolean;
  /** Its new events count against their tenants' rates. One tenant past its rate keeps all of them out. */
  limited?: boolean;
}

/** Numbers and routes one submission: advances its feeds, appends to `rows` and gives an answer for each event. */
export function numberEvents(
  { candidates, search, atomic, limited }: Submission,
  feeds: Map<string, LockedFeed>,
  rows: NewRow[],
): Acceptance[] | RateLimited {
  const firstRow = rows.length;
  const acceptances = candidates.map((candidate, at): Acceptance => {
    const { id, input } = candidate;
    const feed = feeds.get(input.tenantId)!;
    const known = feed.known.get(id);
    if (known && (known.type !== input.type || !known.hasData(input.data))) {
      return {
        clash: `The id ${id} belongs to an event with ${known.type === input.type ? 'other data' : 'another type'}`,
      };
    }
    if (!known && input.isOriginalUnique) {
      const taken = (feed.takenNames ??= new Set());
      if (taken.has(input.originalId!))
        return { clash: `Another event is known as ${input.originalId}`, field: 'original_id' };
      taken.add(input.originalId!);
    }
    const event = known ?? append(candidate, feed, rows, (filter, head) => search.passes(at, filter, head));
    const { sequence, accepted_at, endpoint_count } = event;
    return { id, sequence, accepted_at, duplicate: known !== undefined, endpoint_count };
  });
  const clashes = atomic && acceptances.some((acceptance) => 'clash' in acceptance);
  const overRate = limited && !clashes ? chargeRates(rows.slice(firstRow)) : undefined;
  if (clashes || overRate) {
    for (const { feed, id, candidate } of rows.splice(firstRow)) {
      feed.lastSequence--;
      feed.known.delete(id);
      if (candidate.input.isOriginalUnique) feed.takenNames!.delete(candidate.input.originalId!);
    }
  }
  return overRate ?? acceptances;
}

/** Counts new rows against their tenants' rates. If one tenant has no room, counts none and gives the longest wait. */
function chargeRates(rows: NewRow[]): RateLimited | undefined {
  const charges = new Map<Rate, { tenantId: string; count: number }>();
  for (const { feed, candidate } of rows) {
    if (!feed.rate) continue;
    charges.set(feed.rate, { tenantId: candidate.input.tenantId, count: (charges.get(feed.rate)?.count ?? 0) + 1 });
  }
  let refusal: RateLimited | undefined;
  for (const [rate, { tenantId, count }] of charges) {
    const waitMs = msUntilRoom(rate, count);
    if (waitMs <= (refusal?.retryAfterMs ?? 0)) continue;
    refusal = new RateLimited(`The tenant ${tenantId} is past its limit of ${rate.perSecond} events a second`, waitMs);
  }
  if (!refusal) for (const [rate, { count }] of charges) rate.used += count;
  return refusal;
}

function append(
  candidate: Candidate,
  feed: LockedFeed,
  rows: NewRow[],
  passes: (filter: string, head: ExactJson) => boolean,
): NewRow {
  const { id, apiVersion, input } = candidate;
  const { type, testEndpoint, endpointIds } = input;
  const sequence = ++feed.lastSequence;
  const head = {
    id,
    type,
    created: (input.created ?? feed.acceptedAt).toISOString(),
    api_version: apiVersion,
    sequence,
    subject: input.subject,
    subject_version: input.subjectVersion,
    test: testEndpoint === undefined ? undefined : (true as const),
    content_type: input.contentType,
  };
  const routes = endpointIds ? feed.routes.filter((route) => endpointIds.includes(route.id)) : feed.routes;
  const endpoints =
    testEndpoint === undefined
      ? routeEvent(routes, head, input.channels, passes).map(({ endpoint }) => endpoint)
      : [testEndpoint];
  const body = renderEnvelope(head, input.data);
  const row: NewRow = {
    id,
    type,
    sequence,
    accepted_at: feed.acceptedAt,
    endpoint_count: endpoints.length,
    hasData: (data) => data === input.data,
    endpoints,
    body,
    feed,
    candidate,
  };
  feed.known.set(id, row);
  rows.push(row);
  return row;
}
