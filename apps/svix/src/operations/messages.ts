import { jsonItems, jsonMembers, JsonText, NotFound } from '#surehook/domain';
import { pause } from '#surehook/runtime';
import type { components, Input } from '#surehook/sdk';
import { z } from 'zod';
import { unless, unprocessable } from '../errors';
import { Name, Switch, Time } from '../fields';
import { EMPTY_LIST, idOf, type List, listPage, pageById, paging } from '../paging';
import type { Call, Route } from '../route';
import { findTenant } from './applications';
import { endpointsOf, findEndpoint, presentEndpoint } from './endpoints';
import { DELIVERY_STATUSES, lastOutcomeOf, progressOf, Status } from './statuses';

type Event = components['schemas']['Event'];
type EventQuery = NonNullable<Input<'get', '/v1/events'>['query']>;

/** An event with its details, and its data as it was written. */
export type Message = Event & Required<Pick<Event, 'details'>> & { tenant_id: string; dataText: string };

/** Ingest looks for erasures once a second. */
const EXPUNGE_WAIT = { stepMs: 100, steps: 100 };

export const Content = z.object({ with_content: Switch.default(true) });

/** What messages and attempts are both listed by. */
export const Listing = Content.extend({
  limit: paging.limit,
  iterator: paging.iterator,
  channel: Name.optional(),
  tag: z.string().optional(),
  event_types: z.array(Name).max(100).optional(),
  before: Time.optional(),
  after: Time.optional(),
});
type Listing = z.output<typeof Listing>;
const ListingByStatus = Listing.extend({ status: Status.optional() });
const Destinations = z.object(paging);

/** Newest first. Given only `after`, Svix starts from that time, and not from now. */
export function pagingOf({ limit, iterator, before, after }: Listing): Parameters<typeof listPage>[0] {
  return { limit, iterator, order: 'desc', fromEnd: after !== undefined && before === undefined };
}

export function filtersOf({
  channel,
  tag,
  event_types,
  before,
  after,
}: Listing): Pick<EventQuery, 'channel' | 'tag' | 'type' | 'since' | 'until'> {
  return { channel, tag, type: event_types, since: after, until: before };
}

async function readMessages(
  { api }: Call,
  query: EventQuery & { tenant_id: string },
): Promise<{ data: Message[]; has_more: boolean }> {
  const page = jsonMembers(await api.text('get', '/v1/events', { query: { ...query, details: true } }));
  const data = jsonItems(page.get('data')!.text).map(({ text }): Message => ({
    ...JSON.parse(text),
    tenant_id: query.tenant_id,
    dataText: jsonMembers(text).get('data')!.text,
  }));
  return { data, has_more: page.get('has_more')!.text === 'true' };
}

export async function findMessageOf(call: Call, tenant_id: string, name: string): Promise<Message> {
  const { data } = await readMessages(call, { tenant_id, original_id: name, limit: 2 });
  const message = data.find(({ id }) => id === name) ?? data[0];
  if (!message) throw new NotFound('message');
  return message;
}

export async function findMessage(call: Call): Promise<Message> {
  return findMessageOf(call, (await findTenant(call)).id, call.names.message);
}

/** Svix's SDKs take nothing but an object as a payload, so other data is put in one. */
export function payloadText(data: string): string {
  return data.startsWith('{') ? data : `{"data":${data}}`;
}

export function presentMessage(
  { id, type, erased, details, dataText }: Message,
  withContent: boolean,
): { id: string } & Record<string, unknown> {
  const payload = !withContent ? {} : erased ? { expired: true } : new JsonText(payloadText(dataText));
  const { original_id, channels, tags, accepted_at } = details;
  return {
    id,
    eventId: original_id,
    eventType: type,
    channels,
    tags: tags ?? undefined,
    timestamp: accepted_at,
    payload,
  };
}

/** An iterator whose message has expired stands before all that are left. */
async function sequenceAt(call: Call, tenantId: string, id: string): Promise<number> {
  const message = await findMessageOf(call, tenantId, id).catch(unless('not_found'));
  if (!message && !/^(msg|evt)_/.test(id)) throw unprocessable(['query', 'iterator'], "must be a message's id");
  return message?.sequence ?? 0;
}

function listMessages(call: Call, listing: Listing, scope: EventQuery & { tenant_id: string }): Promise<List<object>> {
  return listPage(pagingOf(listing), idOf, async ({ order, after, limit }) => {
    const sequence = after === undefined ? undefined : await sequenceAt(call, scope.tenant_id, after);
    const bound =
      order === 'asc' ? { after_sequence: sequence || undefined } : { before_sequence: sequence === 0 ? 1 : sequence };
    const page = await readMessages(call, { ...scope, ...filtersOf(listing), ...bound, order, limit });
    const data = page.data.map((message) => ({
      ...presentMessage(message, listing.with_content),
      ...(message.details.delivery && progressOf(message.details.delivery)),
    }));
    return { ...page, data };
  });
}

/** Svix's caller counts on the payload being gone by the answer. The erasure is stored, so it finishes in any case. */
async function expunge(call: Call): Promise<void> {
  const { id, tenant_id } = await findMessage(call);
  await call.api.call('post', '/v1/erasures', { body: { tenant_id, event_ids: [id] } });
  for (let step = 0; step < EXPUNGE_WAIT.steps; step++) {
    if ((await findMessageOf(call, tenant_id, id)).erased) return;
    await pause(EXPUNGE_WAIT.stepMs);
  }
}

export const MESSAGES: Route[] = [
  {
    method: 'GET',
    path: '/app/:app/msg',
    answer: async (call) => listMessages(call, call.query(Listing), { tenant_id: (await findTenant(call)).id }),
  },
  {
    method: 'GET',
    path: '/app/:app/msg/:message',
    answer: async (call) => presentMessage(await findMessage(call), call.query(Content).with_content),
  },
  { method: 'DELETE', path: '/app/:app/msg/:message/content', answer: expunge },
  {
    method: 'GET',
    path: '/app/:app/endpoint/:endpoint/msg',
    async answer(call: Call): Promise<object> {
      const listing = call.query(ListingByStatus);
      const { id, tenant_id } = await findEndpoint(call);
      const status = listing.status && DELIVERY_STATUSES[listing.status];
      return listing.status && !status
        ? EMPTY_LIST
        : listMessages(call, listing, { tenant_id, endpoint_id: id, status });
    },
  },
  {
    method: 'GET',
    path: '/app/:app/msg/:message/endpoint',
    async answer(call: Call): Promise<object> {
      const { api } = call;
      const { limit, iterator } = call.query(Destinations);
      const { id, tenant_id } = await findMessage(call);
      const [endpoints, deliveries] = await Promise.all([
        endpointsOf(call, tenant_id),
        api.all((page) =>
          api.call('get', '/v1/events/{id}/deliveries', { path: { id }, query: { ...page, tenant_id } }),
        ),
      ]);
      const byEndpoint = new Map(
        deliveries.filter(({ event_id }) => event_id === id).map((delivery) => [delivery.endpoint_id, delivery]),
      );
      const destinations = endpoints.flatMap((endpoint) => {
        const delivery = byEndpoint.get(endpoint.id);
        return delivery ? { ...presentEndpoint(endpoint), ...lastOutcomeOf(delivery) } : [];
      });
      return pageById(destinations, { limit, iterator, order: 'asc' });
    },
  },
];
