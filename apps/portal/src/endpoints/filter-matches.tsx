import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Check, Minus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api, byId, refuseField } from '../api/client';
import { NO_REFRESH } from '../api/refresh';
import type { Endpoint } from '../api/types';
import { Badge, type Look } from '../ui/badge';
import { Body } from '../ui/code';
import { Loaded } from '../ui/states';
import { useWhenSettled } from '../ui/use-when-settled';
import { filterFault, filterJson } from './filter-text';
import { type RecentEvent, useRecentEvents } from './recent-events';

const MATCHES: Look = { tone: 'good', icon: Check, label: 'Matches' };
const LEFT_OUT: Look = { tone: 'neutral', icon: Minus, label: 'Left out' };

/** Which of the tenant's latest events the endpoint would get, if `text` were its filter. */
export function FilterMatches({ endpoint, text }: { endpoint: Endpoint; text: string }): ReactNode {
  const recent = useRecentEvents(endpoint.tenant_id);
  return <Loaded query={recent}>{(events) => <Verdicts endpoint={endpoint} events={events} text={text} />}</Loaded>;
}

function Verdicts({ endpoint, events, text }: { endpoint: Endpoint; events: RecentEvent[]; text: string }): ReactNode {
  const { data: matches, error } = useMatches(endpoint.id, events, useWhenSettled(text));
  const summary =
    events.length === 0
      ? 'There are no events yet to try it on.'
      : matches &&
        `It would get ${matches.filter(Boolean).length} of the latest ${events.length}, by all its settings.`;
  return (
    <div className="stack tight">
      <p role="status" className="toned" data-tone={error ? 'bad' : 'neutral'}>
        {error?.message ?? summary ?? 'Trying it on the latest events…'}
      </p>
      {events.map((event, at) => (
        <EventRow key={event.id} tenantId={endpoint.tenant_id} event={event} matches={matches?.[at]} />
      ))}
    </div>
  );
}

/** It opens to show the event, which is what a filter is written from. */
function EventRow({
  tenantId,
  event,
  matches,
}: {
  tenantId: string;
  event: RecentEvent;
  matches?: boolean;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const body = useQuery({
    queryKey: ['event-to-filter', tenantId, event.id],
    queryFn: () => {
      const params = { path: { id: event.id }, query: { tenant_id: tenantId } };
      return answer(api.GET('/v1/events/{id}', { params, parseAs: 'text' }));
    },
    enabled: isOpen,
    ...NO_REFRESH,
  });
  return (
    <details className="filter-match" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {matches !== undefined && <Badge {...(matches ? MATCHES : LEFT_OUT)} />} {event.type}{' '}
        <span className="small muted">{event.id}</span>
      </summary>
      {isOpen && <Loaded query={body}>{(text) => <Body text={text} />}</Loaded>}
    </details>
  );
}

function useMatches(endpointId: string, events: RecentEvent[], text: string): UseQueryResult<boolean[]> {
  return useQuery({
    queryKey: ['filter-matches', endpointId, events, text],
    queryFn: async ({ signal }) => {
      const fault = filterFault(text);
      if (fault) refuseField('filter', fault);
      const tryOn = async ({ id }: RecentEvent): Promise<boolean> => {
        const body = `{"event_id":${JSON.stringify(id)},"filter":${filterJson(text)}}`;
        const request = { ...byId(endpointId), body: {}, bodySerializer: () => body, signal };
        return (await answer(api.POST('/v1/endpoints/{id}/preview', request))).matches;
      };
      return Promise.all(events.map(tryOn));
    },
    placeholderData: keepPreviousData,
    ...NO_REFRESH,
  });
}
