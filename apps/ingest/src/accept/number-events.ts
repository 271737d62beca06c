import type { Span } from '@opentelemetry/api';
import { cutPayload, renderEnvelope, subscribes, type Interests } from '#surehook/domain';
import type { Acceptance, EventInput } from './event-input';

export type Subscriber = Interests & { endpoint: number };

/** A tenant's feed, locked for this batch. */
export interface LockedFeed {
  stream: number;
  lastSequence: number;
  acceptedAt: Date;
  routes: Subscriber[];
  /** The stored events whose ids come again in this batch, and then the batch's own. */
  known: Map<string, KnownEvent>;
}

export interface KnownEvent {
  id: string;
  type: string;
  sequence: number;
  accepted_at: Date;
  endpoints: number[];
  body: string;
}

/** An input with its defaults filled in. */
export interface Candidate {
  input: EventInput;
  id: string;
  apiVersion: string;
  span: Span;
}

export interface NewRow extends KnownEvent {
  feed: LockedFeed;
  candidate: Candidate;
}

export interface Submission {
  candidates: Candidate[];
  /** One clash keeps all of its events out. */
  atomic: boolean;
}

/** Numbers and routes one submission: advances its feeds, appends to `rows` and gives an answer for each event. */
export function numberEvents(
  { candidates, atomic }: Submission,
  feeds: Map<string, LockedFeed>,
  rows: NewRow[],
): Acceptance[] {
  const firstRow = rows.length;
  const acceptances = candidates.map((candidate): Acceptance => {
    const { id, input } = candidate;
    const feed = feeds.get(input.tenantId)!;
    const known = feed.known.get(id);
    if (known && (known.type !== input.type || cutPayload(known.body, 'raw') !== input.data)) {
      return {
        clash: `The id ${id} belongs to an event with ${known.type === input.type ? 'other data' : 'another type'}`,
      };
    }
    const event = known ?? append(candidate, feed, rows);
    const { sequence, accepted_at, endpoints } = event;
    return { id, sequence, accepted_at, duplicate: known !== undefined, endpoint_count: endpoints.length };
  });
  if (atomic && acceptances.some((acceptance) => 'clash' in acceptance)) {
    for (const { feed, id } of rows.splice(firstRow)) {
      feed.lastSequence--;
      feed.known.delete(id);
    }
  }
  return acceptances;
}

function append(candidate: Candidate, feed: LockedFeed, rows: NewRow[]): NewRow {
  const { id, apiVersion, input } = candidate;
  const { type, testEndpoint } = input;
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
  };
  const endpoints =
    testEndpoint === undefined
      ? feed.routes.filter((route) => subscribes(route, type, apiVersion)).map(({ endpoint }) => endpoint)
      : [testEndpoint];
  const body = renderEnvelope(head, input.data);
  const row = { id, type, sequence, accepted_at: feed.acceptedAt, endpoints, body, feed, candidate };
  feed.known.set(id, row);
  rows.push(row);
  return row;
}
