import { NotFound, parseAttemptId } from '#surehook/domain';
import type { components, Input } from '#surehook/sdk';
import { z } from 'zod';
import { unprocessable } from '../errors';
import { Switch } from '../fields';
import { EMPTY_LIST, idOf, type List, listPage } from '../paging';
import type { Call, Route } from '../route';
import { findEndpoint, findEndpointOf } from './endpoints';
import { filtersOf, findMessage, findMessageOf, Listing, pagingOf, presentMessage } from './messages';
import { presentStatus, Status } from './statuses';

type Attempt = components['schemas']['LoggedAttempt'];
type AttemptQuery = NonNullable<Input<'get', '/v1/endpoints/{id}/attempts'>['query']>;

const CLASSES = { 0: 'none', 100: '1xx', 200: '2xx', 300: '3xx', 400: '4xx', 500: '5xx' } as const;
const OUTCOMES: Partial<Record<Status, AttemptQuery['status']>> = { success: 'succeeded', fail: 'failed' };

const AttemptListing = Listing.extend({
  status: Status.optional(),
  status_code_class: z.enum(['0', '100', '200', '300', '400', '500']).optional(),
  endpoint_id: z.string().optional(),
  with_msg: Switch.default(false),
});
type AttemptListing = z.output<typeof AttemptListing>;

function present(attempt: Attempt, withContent: boolean): { id: string } & Record<string, unknown> {
  const { id, url, status_code, error, response_body } = attempt;
  // An answer that came has a body, if only an empty one, until it is erased.
  const response = response_body ?? (status_code === null ? (error ?? '') : 'EXPUNGED');
  return {
    id,
    url,
    msgId: attempt.event_id,
    endpointId: attempt.endpoint_id,
    response: withContent ? response : '{}',
    responseStatusCode: status_code ?? 0,
    responseDurationMs: attempt.duration_ms,
    ...presentStatus(error === null ? 'success' : 'fail'),
    triggerType: attempt.run > 1 ? 1 : 0,
    timestamp: attempt.started_at,
  };
}

async function listAttempts(
  call: Call,
  listing: AttemptListing,
  read: (query: AttemptQuery) => Promise<{ data: Attempt[]; has_more: boolean }>,
): Promise<List<object>> {
  const { with_content, with_msg, status_code_class } = listing;
  const status = listing.status && OUTCOMES[listing.status];
  if (listing.status && !status) return EMPTY_LIST;
  return listPage(pagingOf(listing), idOf, async (stretch) => {
    if (stretch.after && !parseAttemptId(stretch.after))
      throw unprocessable(['query', 'iterator'], "must be an attempt's id");
    const page = await read({
      ...filtersOf(listing),
      ...stretch,
      status,
      status_class: status_code_class && CLASSES[status_code_class],
    });
    const messages = new Map<string, object>();
    for (const { tenant_id, event_id } of with_msg ? page.data : []) {
      if (!messages.has(event_id))
        messages.set(event_id, presentMessage(await findMessageOf(call, tenant_id, event_id), with_content));
    }
    return {
      ...page,
      data: page.data.map((attempt) => ({ ...present(attempt, with_content), msg: messages.get(attempt.event_id) })),
    };
  });
}

async function ofEndpoint(call: Call): Promise<object> {
  const listing = call.query(AttemptListing);
  const path = { id: (await findEndpoint(call)).id };
  return listAttempts(call, listing, (query) => call.api.call('get', '/v1/endpoints/{id}/attempts', { path, query }));
}

async function ofMessage(call: Call): Promise<object> {
  const listing = call.query(AttemptListing);
  const { id, tenant_id } = await findMessage(call);
  const named = call.names.endpoint ?? listing.endpoint_id;
  const endpoint_id = named && (await findEndpointOf(call, tenant_id, named)).id;
  return listAttempts(call, listing, (query) =>
    call.api.call('get', '/v1/events/{id}/attempts', { path: { id }, query: { ...query, tenant_id, endpoint_id } }),
  );
}

async function findAttempt(call: Call): Promise<Attempt> {
  const { id, tenant_id } = await findMessage(call);
  const attempt = await call.api.call('get', '/v1/attempts/{id}', { path: { id: call.names.attempt } });
  if (attempt.event_id !== id || attempt.tenant_id !== tenant_id) throw new NotFound('attempt');
  return attempt;
}

export const ATTEMPTS: Route[] = [
  { method: 'GET', path: '/app/:app/attempt/endpoint/:endpoint', answer: ofEndpoint },
  { method: 'GET', path: '/app/:app/attempt/msg/:message', answer: ofMessage },
  // The same list, at the two paths that Svix's older SDKs use.
  { method: 'GET', path: '/app/:app/msg/:message/attempt', answer: ofMessage },
  { method: 'GET', path: '/app/:app/msg/:message/endpoint/:endpoint/attempt', answer: ofMessage },
  {
    method: 'GET',
    path: '/app/:app/msg/:message/attempt/:attempt',
    answer: async (call) => present(await findAttempt(call), true),
  },
  {
    method: 'DELETE',
    path: '/app/:app/msg/:message/attempt/:attempt/content',
    answer: async (call) =>
      call.api.call('delete', '/v1/attempts/{id}/answer', { path: { id: (await findAttempt(call)).id } }),
  },
];
